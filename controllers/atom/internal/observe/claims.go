package observe

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// +kubebuilder:rbac:groups=storage.k8s.io,resources=storageclasses,verbs=get

// unboundClaims reads the class and the Events of each claim that has no volume.
func (o *Observer) unboundClaims(ctx context.Context, atom *v2.Atom, live child.Objects) map[string]status.UnboundClaim {
	unbound := map[string]status.UnboundClaim{}
	for _, asked := range atom.Spec.VolumeClaims {
		claim, ok := live.Writable(atom)(render.ClaimKind, asked.Name).(*corev1.PersistentVolumeClaim)
		if !ok || claim.Status.Phase == corev1.ClaimBound {
			continue
		}
		facts := status.ClaimFacts{Claim: claim, LastEvent: o.lastEvent(ctx, claim.Namespace, client.MatchingFields{"involvedObject.uid": string(claim.UID)})}
		if name := ptr.Deref(claim.Spec.StorageClassName, ""); name != "" {
			class := &storagev1.StorageClass{}
			// On namespaced Roles it cannot be read, and the Events must do.
			err := o.apiServer.Get(ctx, client.ObjectKey{Name: name}, class)
			facts.LacksClass, facts.BindingMode = apierrors.IsNotFound(err), ptr.Deref(class.VolumeBindingMode, "")
		}
		unbound[claim.Name] = status.WhyUnbound(facts)
	}
	return unbound
}
