package render

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=get;list;watch;create;patch;delete

const accountPath = "spec.serviceAccount"

var accountKind = &Kind{
	GroupVersionKind: corev1.SchemeGroupVersion.WithKind("ServiceAccount"),
	Resource:         "serviceaccounts",
	AddToScheme:      corev1.AddToScheme,
	New:              func() client.Object { return &corev1.ServiceAccount{} },
	NewList:          func() client.ObjectList { return &corev1.ServiceAccountList{} },
	Privileged:       true,
	IsForPods:        true,
	Content:          []string{"automountServiceAccountToken", "imagePullSecrets", "secrets"},
	render:           account,
}

func account(atom *v2.Atom, _ inputs) []Child {
	asked := atom.Spec.ServiceAccount.DeepCopy()
	if asked == nil {
		return nil
	}
	return []Child{newChild(&corev1.ServiceAccount{
		ObjectMeta:                   objectMeta(atom, &asked.ChildMetadata),
		AutomountServiceAccountToken: asked.AutomountServiceAccountToken,
		ImagePullSecrets:             asked.ImagePullSecrets,
		Secrets:                      asked.Secrets,
	}, accountPath).namedBy(accountPath, &asked.ChildMetadata)}
}

// useAccount runs a pod under the Atom's account, unless it names another.
func useAccount(atom *v2.Atom, pod *corev1.PodSpec) {
	name := cmp.Or(pod.ServiceAccountName, pod.DeprecatedServiceAccount)
	if asked := atom.Spec.ServiceAccount; name == "" && asked != nil {
		name = nameOf(atom, &asked.ChildMetadata)
	}
	// The API server fills each of these two from the other, so one that we did
	// not own would bring the other back after it was removed from the Atom.
	pod.ServiceAccountName, pod.DeprecatedServiceAccount = name, name
}
