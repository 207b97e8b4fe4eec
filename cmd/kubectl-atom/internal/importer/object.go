package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// object is a document, and what becomes of it.
type object struct {
	*manifest.Document
	ref
	// typed is the object as its author wrote it. It is nil for a kind that the importer does not know.
	typed client.Object
	// cleaned, for one that was read from a cluster, is its manifest.
	cleaned func() (manifest.YAML, error)
	// pods are the templates of all that it runs, whatever its kind.
	pods []*corev1.PodTemplateSpec
	// scales is the workload that it scales, if any.
	scales ref

	// owner names what makes the object, which is therefore not printed.
	owner string
	// isBackground is true of what a namespace has and no manifest does. It is read only for what it uses.
	isBackground bool
	isChosen     bool
	// app is the one that holds the object. If there is none, why says why.
	app *app
	why string
}

// ref names an object. Kind has the group too, unless Atoms know the kind.
type ref struct{ namespace, kind, name string }

func (o *object) String() string { return o.Document.String() }

// isFree reports whether an Atom could still take the object.
func (o *object) isFree() bool { return o.typed != nil && o.app == nil && o.why == "" && o.owner == "" }

func (o *object) unchanged() (manifest.YAML, error) {
	if o.cleaned != nil {
		return o.cleaned()
	}
	return o.YAML()
}

func readAll(documents []*manifest.Document, options Options) (objects []*object, err error) {
	seen, atoms := map[ref]*object{}, map[ref]bool{}
	for _, document := range documents {
		o, err := read(document, options)
		if err != nil {
			return nil, err
		}
		if first := seen[o.ref]; first != nil && o.typed != nil && o.Name != "" {
			if !equality.Semantic.DeepEqual(first.typed, o.typed) {
				return nil, o.Wrap(fmt.Errorf("metadata.name: %s has the same name, and other content", first.Origin))
			}
			continue
		}
		if seen[o.ref], objects = o, append(objects, o); o.IsAtom() {
			atoms[ref{o.namespace, "", render.Mark(o.Name)}] = true
		}
	}
	for _, o := range objects {
		if name := o.Labels[v2.NameLabel]; o.Labels[v2.OwnerLabel] != "" && atoms[ref{o.namespace, "", name}] {
			o.owner = "Atom/" + name
		}
		o.isBackground = options.IsCluster && (o.owner != "" || isBackground(o))
	}
	return objects, nil
}

func isBackground(o *object) bool {
	return o.cleaned == nil || slices.Contains([]string{"ServiceAccount/default", "ConfigMap/kube-root-ca.crt", "ConfigMap/openshift-service-ca.crt"}, o.String()) ||
		o.Kind == "Service" && o.Labels["provider"] == "kubernetes" && o.Labels["component"] == "apiserver"
}

func read(document *manifest.Document, options Options) (*object, error) {
	o := &object{Document: document, ref: ref{cmp.Or(document.Namespace, options.Namespace), document.GroupVersionKind().GroupKind().String(), document.Name}}
	if owner := metav1.GetControllerOfNoCopy(document); owner != nil && clean.IsLive(document) {
		o.owner = owner.Kind + "/" + owner.Name
	}
	if document.IsAtom() {
		return o, o.readAtom(options)
	}
	if kind := render.KindNamed(o.Kind); kind != nil && kind.Group == o.GroupVersionKind().Group {
		o.kind = kind.Kind
	}
	o.readUses()
	if o.typed = newObject(o.GroupVersionKind()); o.typed == nil {
		o.why = whyUnknown(o.GroupVersionKind())
		return o, nil
	}
	if err := o.decode(); err != nil {
		return nil, o.Wrap(err)
	}
	o.why = cmp.Or(o.why, whyNeverHeld(o))
	return o, nil
}

func (o *object) readAtom(options Options) error {
	atom, err := o.Atom()
	if err != nil && !options.IsCluster {
		return err
	}
	// In a cluster its children speak for it.
	if o.why = "it is an Atom already"; !options.IsCluster {
		for _, child := range render.Children(atom, nil) {
			if template := inspect.TemplateOf(child.Object); template != nil {
				o.pods = append(o.pods, template)
			}
		}
	}
	return nil
}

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
	if target := spec.ScaleTargetRef; target.Name != "" {
		o.scales = ref{o.namespace, cmp.Or(target.Kind, render.DeploymentKind), target.Name}
	}
}

func (o *object) decode() error {
	written, err := clean.JSON(o.JSON, o)
	if err != nil {
		return err
	}
	err = manifest.Decode(written, o.typed)
	switch unknown, _ := errors.AsType[*field.Error](err); {
	case !clean.IsLive(o):
		return cmp.Or(err, checkRequired(o.typed))
	case unknown != nil && unknown.Type == field.ErrorTypeForbidden:
		// The cluster is newer than this program.
		o.why, o.cleaned = "this release does not know its "+unknown.Field, func() (manifest.YAML, error) { return manifest.FromJSON(written) }
		return nil
	}
	clean.Assigned(o.typed, o)
	clean.Defaults(o.typed)
	o.cleaned = func() (manifest.YAML, error) { return manifest.Marshal(o.typed) }
	return err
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
