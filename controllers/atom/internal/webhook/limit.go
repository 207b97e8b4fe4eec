package webhook

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
)

// +kubebuilder:rbac:groups="",resources=namespaces,verbs=get

func (v *validator) replicaLimit(ctx context.Context, name string) (validation.ReplicaLimit, error) {
	namespace := &metav1.PartialObjectMetadata{}
	namespace.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Namespace"))
	// An operator on namespaced Roles has only its own limit for the other namespaces.
	if err := v.reader.Get(ctx, client.ObjectKey{Name: name}, namespace); err != nil && !apierrors.IsForbidden(err) {
		return validation.ReplicaLimit{}, fmt.Errorf("reading the namespace's replica limit: %w", err)
	}
	return validation.ReplicaLimitOf(namespace.Annotations, v.MaxReplicas), nil
}
