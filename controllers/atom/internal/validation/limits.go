package validation

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
)

const (
	// maxItems is for each list or map whose type has no limit of its own.
	maxItems = 1000
	// maxTotalItems is for all of them together, since lists nest.
	maxTotalItems = 3000
	// maxBytes leaves a third of etcd's 1.5 MiB for the status.
	maxBytes = 1 << 20
	// maxCopiedItems and maxCopiedBytes are for the pod template times the CronJobs that run in it.
	maxCopiedItems, maxCopiedBytes = 8000, 2 << 20
)

// maxItemsByType has those whose items cost more, or are copied to every child.
var maxItemsByType = map[reflect.Type]int{
	reflect.TypeFor[map[string]string]():   250,
	reflect.TypeFor[corev1.ResourceList](): 100,
	reflect.TypeFor[[]corev1.Container]():  100,
}

// Limits refuses an Atom that would be too costly to check or too large to store with its
// status. One that is already over a limit may stay so, but not grow. On creation, old is the zero Atom.
func Limits(atom, old *v2.Atom) field.ErrorList {
	content, oldContent := contentOf(atom), contentOf(old)
	now, before := count(content), count(oldContent)
	var errs field.ErrorList
	for _, list := range now.tooLong {
		if list.items > before.longest[list.field] {
			errs = append(errs, field.TooMany(list.path, list.items, list.limit))
		}
	}
	if len(errs) > 0 {
		return fielderrors.Cap(errs)
	}
	if now.total > max(maxTotalItems, before.total) {
		return field.ErrorList{field.Forbidden(specPath, fmt.Sprintf(
			"the Atom's lists and maps have %d items in all, and the limit is %d", now.total, maxTotalItems))}
	}
	// Managed fields take room, but any new editor adds to them, so they do not count as growth.
	size := jsonSize(content)
	if stored := size + jsonSize(atom.ManagedFields); stored > maxBytes && size > jsonSize(oldContent) {
		return field.ErrorList{field.Forbidden(specPath, fmt.Sprintf(
			"with its metadata and managed fields the Atom takes %d bytes, and the limit is %d; move long text to a ConfigMap outside it", stored, maxBytes))}
	}
	return copyLimits(atom, old)
}

// copyLimits bounds what CronJobs in the short form multiply: each is a child with the whole pod template.
func copyLimits(atom, old *v2.Atom) field.ErrorList {
	items, bytes := copiesOf(atom)
	oldItems, oldBytes := copiesOf(old)
	if items <= max(maxCopiedItems, oldItems) && bytes <= max(maxCopiedBytes, oldBytes) {
		return nil
	}
	return field.ErrorList{field.Forbidden(specPath.Child("cronJobs"), fmt.Sprintf(
		"their copies of the pod template have %d items and %d bytes in all, and the limits are %d and %d; move variables and long text to a ConfigMap",
		items, bytes, maxCopiedItems, maxCopiedBytes))}
}

func copiesOf(atom *v2.Atom) (items, bytes int) {
	copies := len(slices.DeleteFunc(slices.Clone(atom.Spec.CronJobs), func(job v2.CronJob) bool { return !render.IsShortForm(job) }))
	app := workload.InSpec(atom)
	if copies == 0 || app == nil {
		return 0, 0
	}
	// A copy has only one of the containers.
	rest := *app.Template()
	for _, container := range rest.Spec.Containers {
		items, bytes = max(items, count(&container).total), max(bytes, jsonSize(&container))
	}
	rest.Spec.Containers = nil
	return copies * (items + count(&rest).total), copies * (bytes + jsonSize(&rest))
}

// contentOf returns what an Atom's author decides. It leaves out the annotations
// that steer the operator, so that an Atom over a limit can still be paused.
func contentOf(atom *v2.Atom) *v2.Atom {
	annotations := maps.Clone(atom.Annotations)
	maps.DeleteFunc(annotations, func(key, _ string) bool { return slices.Contains(requests, key) || slices.Contains(switches, key) })
	return &v2.Atom{
		ObjectMeta: metav1.ObjectMeta{Labels: atom.Labels, Annotations: annotations, Finalizers: atom.Finalizers, OwnerReferences: atom.OwnerReferences},
		Spec:       atom.Spec,
	}
}

func jsonSize[T *v2.Atom | *corev1.PodTemplateSpec | *corev1.Container | []metav1.ManagedFieldsEntry](value T) int {
	// What was decoded from JSON can be encoded again.
	raw, _ := json.Marshal(value)
	return len(raw)
}

// tally is the lengths of an Atom's lists and maps.
type tally struct {
	total   int
	tooLong []longList
	// longest is by the field of those that are too long.
	longest map[string]int
}

type longList struct {
	path *field.Path
	// field is the path without its indexes, which change when a list is reordered.
	field        string
	items, limit int
}

// count goes by reflection, so that it covers the fields that Kubernetes has yet to add.
func count[T *v2.Atom | *corev1.PodTemplateSpec | *corev1.Container](object T) tally {
	t := tally{longest: map[string]int{}}
	t.add(reflect.ValueOf(object), nil, "")
	return t
}

func (t *tally) add(value reflect.Value, path *field.Path, name string) {
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Struct:
		for member, content := range value.Fields() {
			if !member.IsExported() || content.IsZero() {
				continue
			}
			if key, _, _ := strings.Cut(member.Tag.Get("json"), ","); key == "" {
				t.add(content, path, name)
			} else {
				t.add(content, path.Child(key), name+"."+key)
			}
		}
	case reflect.Slice:
		t.addLength(value, path, name)
		for i := range value.Len() {
			t.add(value.Index(i), path.Index(i), name)
		}
	case reflect.Map:
		t.addLength(value, path, name)
	default:
	}
}

func (t *tally) addLength(list reflect.Value, path *field.Path, name string) {
	t.total += list.Len()
	if limit := cmp.Or(maxItemsByType[list.Type()], maxItems); list.Len() > limit {
		t.tooLong = append(t.tooLong, longList{path, name, list.Len(), limit})
		t.longest[name] = max(t.longest[name], list.Len())
	}
}
