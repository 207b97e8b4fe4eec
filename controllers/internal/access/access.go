// Package access asks the API server what the author of a request may do, so
// that the operator does not lend out its own rights.
package access

import (
	"context"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create

// Allowed reports whether the user may take the action.
func Allowed(ctx context.Context, c client.Writer, user authenticationv1.UserInfo, action authorizationv1.ResourceAttributes) (bool, error) {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		ResourceAttributes: &action,
		User:               user.Username,
		UID:                user.UID,
		Groups:             user.Groups,
		Extra:              map[string]authorizationv1.ExtraValue{},
	}}
	for key, values := range user.Extra {
		review.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	if err := c.Create(ctx, review); err != nil {
		return false, fmt.Errorf("checking whether %q may %s %s: %w", user.Username, action.Verb, action.Resource, err)
	}
	return review.Status.Allowed, nil
}

// MayWatch reports whether the operator itself may list and watch a resource in the whole cluster.
func MayWatch(ctx context.Context, c client.Writer, resource schema.GroupResource) (bool, error) {
	for _, verb := range []string{"list", "watch"} {
		review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
			ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: resource.Group, Resource: resource.Resource},
		}}
		if err := c.Create(ctx, review); err != nil {
			return false, fmt.Errorf("checking whether the operator may %s %s: %w", verb, resource, err)
		}
		if !review.Status.Allowed {
			return false, nil
		}
	}
	return true, nil
}
