package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/clean"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/offline"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// app is the objects that one Atom holds.
type app struct {
	name string
	// members start with the workload, or with the CronJob of an app that has none.
	members []*object
	// scaler, if not nil, decides the number of pods.
	scaler  *object
	options Options
	atom    *v2.Atom
}

// build makes the Atom, and lets go of the members that it cannot hold.
func (a *app) build() {
	var err error
	if a.atom, err = a.try(a.members); err == nil {
		return
	}
	var held []*object
	for _, member := range a.members {
		if atom, err := a.try(append(slices.Clip(held), member)); err != nil {
			member.app, member.why = nil, err.Error()
		} else {
			a.atom, held = atom, append(held, member)
		}
	}
	a.members = held
}

// try returns the Atom that holds the members, or else why the last of them cannot be held.
func (a *app) try(members []*object) (*v2.Atom, error) {
	wanted := make([]client.Object, len(members))
	namespace := a.options.Namespace
	for i, member := range members {
		wanted[i], namespace = a.prepare(member), cmp.Or(member.Namespace, namespace)
	}
	atom, err := newAtom(a.name, namespace, wanted)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(validate(atom), a.checkSize(atom)); err != nil {
		return nil, err
	}
	for i, path := range differences(atom, wanted) {
		switch {
		case path == "":
		case i == len(members)-1:
			return nil, fmt.Errorf("an Atom would change its %s", path)
		default:
			return nil, fmt.Errorf("an Atom that held it would change %s of %s", path, members[i])
		}
	}
	return atom, nil
}

func (a *app) checkSize(atom *v2.Atom) error {
	most := ptr.Deref(replicasIn(&atom.Spec), 0)
	if scaling := atom.Spec.Autoscaling; scaling != nil {
		most = scaling.MaxReplicas
	}
	if most > a.options.MaxReplicas {
		return fmt.Errorf("it asks for up to %d pods, and the limit is %d; if the namespace's is higher, give it to import as --max-replicas", most, a.options.MaxReplicas)
	}
	return nil
}

// validate counts the copy that a client-side apply keeps.
func validate(atom *v2.Atom) error {
	applied := *atom
	text, err := json.Marshal(atom)
	if err != nil {
		return err
	}
	applied.Annotations = maps.Clone(atom.Annotations)
	applied.Annotations[corev1.LastAppliedConfigAnnotation] = string(text)
	if errs := inspect.Validate(&applied); len(errs) > 0 {
		return fmt.Errorf("the Atom would be refused: %w", errs[0])
	}
	return nil
}

// differences returns, for each object, a field in which the Atom's child means something else, or nothing.
func differences(atom *v2.Atom, wanted []client.Object) (paths []string) {
	children := map[string]client.Object{}
	for _, child := range offline.Children(atom) {
		children[manifest.NameOf(child)] = child
	}
	for _, object := range wanted {
		paths = append(paths, difference(object, children[manifest.NameOf(object)]))
	}
	return paths
}

func difference(wanted, child client.Object) string {
	if child == nil {
		return "metadata.name"
	}
	before, after := meaningOf(wanted), meaningOf(child)
	if string(before) == string(after) {
		return ""
	}
	// Both are JSON.
	changes, _ := jsonpatch.CreatePatch(before, after)
	first := slices.MinFunc(changes, func(a, b jsonpatch.Operation) int { return cmp.Compare(a.Path, b.Path) })
	parts := strings.Split(first.Path, "/")[1:]
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

// meaningOf is the same for two objects that the API server would store alike, but for the operator's marks.
func meaningOf(object client.Object) []byte {
	bare, _ := object.DeepCopyObject().(client.Object)
	bare.SetNamespace(metav1.NamespaceNone)
	clean.Unmark(bare)
	clean.Defaults(bare)
	// It was decoded from JSON.
	text, _ := json.Marshal(bare)
	return text
}
