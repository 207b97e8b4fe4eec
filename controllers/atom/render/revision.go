package render

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=apps,resources=controllerrevisions,verbs=get;list;watch;create;patch;delete

// RevisionKind names the kind that keeps a pod template to go back to. A
// ConfigMap would let all who may edit those choose what the operator runs.
const RevisionKind = "ControllerRevision"

var revisionKind = &Kind{
	GroupVersionKind: appsv1.SchemeGroupVersion.WithKind(RevisionKind),
	Resource:         "controllerrevisions",
	AddToScheme:      appsv1.AddToScheme,
	New:              func() client.Object { return &appsv1.ControllerRevision{} },
	NewList:          func() client.ObjectList { return &appsv1.ControllerRevisionList{} },
	Post:             "last good template",
}

// Revision returns the child that keeps a template. Its data is immutable, so its name follows from that.
func Revision(atom *v2.Atom, template *corev1.PodTemplateSpec, number int64) (Child, error) {
	data, err := json.Marshal(template)
	if err != nil {
		return Child{}, fmt.Errorf("encoding the pod template: %w", err)
	}
	const maxPrefix = 200
	sum := sha256.Sum256(append([]byte(atom.Name), data...))
	name := fmt.Sprintf("%s-%x", strings.TrimRight(atom.Name[:min(len(atom.Name), maxPrefix)], "."), sum[:6])
	revision := &appsv1.ControllerRevision{ObjectMeta: revisionMeta(atom, name), Data: runtime.RawExtension{Raw: data}, Revision: number}
	return newChild(revision, "spec.upgradeable").of(revisionKind, atom), nil
}

func revisionMeta(atom *v2.Atom, name string) metav1.ObjectMeta {
	meta := objectMeta(atom, &v2.ChildMetadata{Name: name})
	if atom.Spec.StatefulSet != nil {
		// A StatefulSet adopts any ownerless ControllerRevision that its selector matches.
		meta.Labels = map[string]string{v2.NameLabel: Mark(atom.Name)}
	}
	return meta
}
