package importer

import (
	"bytes"
	"cmp"
	"errors"

	jsonpatch "github.com/evanphx/json-patch/v5"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// readUses goes by the shape of an object, so that a Rollout's pods and a ScaledObject's target are seen too.
func (o *object) readUses() {
	var shape struct {
		Spec struct {
			corev1.PodSpec
			Template    corev1.PodTemplateSpec `json:"template"`
			JobTemplate struct {
				Spec struct {
					Template corev1.PodTemplateSpec `json:"template"`
				} `json:"spec"`
			} `json:"jobTemplate"`
			ScaleTargetRef autoscalingv1.CrossVersionObjectReference `json:"scaleTargetRef"`
			Selector       metav1.LabelSelector                      `json:"selector"`
		} `json:"spec"`
	}
	if manifest.DecodeKnown(o.JSON, &shape) != nil {
		return
	}
	spec := &shape.Spec
	for _, template := range []*corev1.PodTemplateSpec{&spec.Template, &spec.JobTemplate.Spec.Template, {ObjectMeta: o.ObjectMeta, Spec: spec.PodSpec}} {
		if pod := &template.Spec; len(pod.Containers) > 0 {
			pod.ServiceAccountName = cmp.Or(pod.ServiceAccountName, pod.DeprecatedServiceAccount)
			o.pods = append(o.pods, template)
		}
	}
	if len(o.pods) == 0 && newObject(o.GroupVersionKind()) == nil {
		o.selectsManagedBy = spec.Selector.MatchLabels[managedByLabel]
	}
	if target := spec.ScaleTargetRef; target.Name != "" {
		o.scales = ref{o.namespace, cmp.Or(target.Kind, render.DeploymentKind), target.Name}
	}
}

func (o *object) decode() error {
	written, err := clean.JSON(o.JSON, o)
	if err != nil {
		return err
	}
	if !clean.IsLive(o) {
		return o.decodeWritten(written)
	}
	o.cleaned = func() (manifest.YAML, error) { return o.manifestOfLive(written) }
	err = decodeLive(written, o.typed, o)
	if unknown, _ := errors.AsType[*field.Error](err); unknown != nil && unknown.Type == field.ErrorTypeForbidden {
		// The cluster is newer than this program.
		o.why, err = "this release does not know its "+unknown.Field, nil
	}
	return err
}

// decodeWritten takes a key with no value as `kubectl apply` does, for one that is not there.
func (o *object) decodeWritten(written []byte) error {
	if err := manifest.Decode(written, o.typed); err != nil || !bytes.Contains(o.JSON, []byte(":null")) {
		return cmp.Or(err, checkRequired(o.typed))
	}
	literal := o.typed
	o.typed = newObject(o.GroupVersionKind())
	pruned, err := jsonpatch.MergePatch([]byte("{}"), o.JSON)
	if err == nil {
		pruned, err = clean.JSON(pruned, o)
	}
	if err = cmp.Or(err, manifest.Decode(pruned, o.typed)); err != nil {
		return err
	}
	o.hadNulls = !equality.Semantic.DeepEqual(literal, o.typed)
	return checkRequired(o.typed)
}

func decodeLive(written []byte, into client.Object, live metav1.Object) error {
	err := manifest.Decode(written, into)
	clean.Assigned(into, live)
	clean.Defaults(into)
	return err
}

func (o *object) manifestOfLive(written []byte) (manifest.YAML, error) {
	written, err := clean.WithLastApplied(written, o.JSON, o)
	if err != nil {
		return nil, err
	}
	if typed := newObject(o.GroupVersionKind()); decodeLive(written, typed, o) == nil {
		return manifest.Marshal(typed)
	}
	return manifest.FromJSON(written)
}

// checkRequired finds the gaps that an Atom would fill, or that leave nothing to group by.
func checkRequired(typed client.Object) error {
	path, hasSelector := field.NewPath("spec"), true
	switch typed := typed.(type) {
	case *appsv1.Deployment:
		hasSelector = typed.Spec.Selector != nil
	case *appsv1.StatefulSet:
		hasSelector = typed.Spec.Selector != nil
	case *batchv1.CronJob:
		path = path.Child("jobTemplate", "spec")
	default:
		return nil
	}
	switch {
	case len(inspect.TemplateOf(typed).Spec.Containers) == 0:
		return field.Required(path.Child("template", "spec", "containers"), "")
	case !hasSelector:
		return field.Required(path.Child("selector"), "")
	default:
		return nil
	}
}
