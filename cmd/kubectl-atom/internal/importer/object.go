package importer

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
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
	// selectsManagedBy is the value of that label by which one of an unknown kind, such as a ServiceMonitor, finds others.
	selectsManagedBy string
	// isSelected is true if some such finds this one.
	isSelected bool
	// hadNulls is true if keys with no value were left out of a map.
	hadNulls bool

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
	selected := sets.New[string]()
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
		selected.Insert(o.selectsManagedBy)
		if seen[o.ref], objects = o, append(objects, o); o.IsAtom() {
			atoms[ref{o.namespace, "", render.Mark(o.Name)}] = true
		}
	}
	for _, o := range objects {
		if name := o.Labels[v2.NameLabel]; o.Labels[v2.OwnerLabel] != "" && atoms[ref{o.namespace, "", name}] {
			o.owner = "Atom/" + name
		}
		o.isSelected = selected.Has(o.Labels[managedByLabel])
		o.isBackground = options.IsCluster && (o.owner != "" || isBackground(o))
	}
	return objects, nil
}

func isBackground(o *object) bool {
	return o.cleaned == nil || slices.Contains([]string{"ServiceAccount/default", "ConfigMap/kube-root-ca.crt", "ConfigMap/openshift-service-ca.crt"}, o.String()) ||
		o.Kind == "Service" && o.Labels["provider"] == "kubernetes" && o.Labels["component"] == "apiserver"
}

func read(document *manifest.Document, options Options) (*object, error) {
	namespace := cmp.Or(document.Namespace, options.Namespace, options.assumed)
	o := &object{Document: document, ref: ref{namespace, document.GroupVersionKind().GroupKind().String(), document.Name}}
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
	if o.why = "it is an Atom already"; options.IsCluster {
		// Its children speak for it.
		return nil
	}
	atom, err := o.Atom()
	if err != nil {
		return err
	}
	for _, child := range render.Children(atom, nil) {
		if template := inspect.TemplateOf(child.Object); template != nil {
			o.pods = append(o.pods, template)
		}
	}
	return nil
}
