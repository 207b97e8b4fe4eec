package main

import (
	"crypto/sha256"
	"encoding/json"
	"math/big"
	"slices"

	"github.com/operator-framework/api/pkg/manifests"
	olmv1alpha1 "github.com/operator-framework/api/pkg/operators/v1alpha1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
)

type resource struct {
	group, name string
	namespaced  bool
}

var (
	clusterRoles        = resource{rbacv1.GroupName, "clusterroles", false}
	clusterRoleBindings = resource{rbacv1.GroupName, "clusterrolebindings", false}
	crds                = resource{"apiextensions.k8s.io", "customresourcedefinitions", false}
	mutatingWebhooks    = resource{"admissionregistration.k8s.io", "mutatingwebhookconfigurations", false}
	validatingWebhooks  = resource{"admissionregistration.k8s.io", "validatingwebhookconfigurations", false}
	serviceAccounts     = resource{"", "serviceaccounts", true}
	services            = resource{"", "services", true}
	deployments         = resource{"apps", "deployments", true}
	certificates        = resource{"cert-manager.io", "certificates", true}
	issuers             = resource{"cert-manager.io", "issuers", true}
)

// installation is what OLM v1 makes of a bundle.
type installation struct {
	names map[resource]sets.Set[string]
	// grants are the rules of all its roles.
	grants []rbacv1.PolicyRule
}

func (i *installation) add(r resource, name string) {
	i.names[r] = i.names[r].Union(sets.New(name))
}

// render follows operator-controller 1.5's internal/operator-controller/rukpak/render, which cannot be imported.
func render(bundle *manifests.Bundle) (installation, error) {
	i := installation{names: map[resource]sets.Set[string]{}}
	strategy := bundle.CSV.Spec.InstallStrategy.StrategySpec

	// An operator for all namespaces gets its namespace's rights in all of them, and may read namespaces.
	permissions := slices.Clone(strategy.ClusterPermissions)
	for _, permission := range strategy.Permissions {
		permission.Rules = append(slices.Clip(permission.Rules),
			rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"namespaces"}, Verbs: []string{"get", "list", "watch"}})
		permissions = append(permissions, permission)
	}
	for _, permission := range permissions {
		name, err := roleName(bundle.CSV.Name, permission)
		if err != nil {
			return installation{}, err
		}
		i.add(clusterRoles, name)
		i.add(clusterRoleBindings, name)
		i.add(serviceAccounts, permission.ServiceAccountName)
		i.grants = append(i.grants, permission.Rules...)
	}

	for _, deployment := range strategy.DeploymentSpecs {
		i.add(deployments, deployment.Name)
	}
	for _, webhook := range bundle.CSV.Spec.WebhookDefinitions {
		service := withSuffix(webhook.DeploymentName, "service")
		certificate := withSuffix(service, "cert")
		i.add(services, service)
		i.add(certificates, certificate)
		i.add(issuers, withSuffix(certificate, "selfsigned-issuer"))
		switch webhook.Type {
		case olmv1alpha1.MutatingAdmissionWebhook:
			i.add(mutatingWebhooks, webhook.GenerateName)
		case olmv1alpha1.ValidatingAdmissionWebhook:
			i.add(validatingWebhooks, webhook.GenerateName)
		case olmv1alpha1.ConversionWebhook: // is part of its CRD
		}
	}

	for _, object := range bundle.Objects {
		switch object.GetKind() {
		case olmv1alpha1.ClusterServiceVersionKind:
		case "CustomResourceDefinition":
			i.add(crds, object.GetName())
		case "ClusterRole":
			var role rbacv1.ClusterRole
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &role); err != nil {
				return installation{}, err
			}
			i.add(clusterRoles, role.Name)
			i.grants = append(i.grants, role.Rules...)
		default:
			// The other kinds that test/manifests allows in the bundle are namespaced.
			plural, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
			i.add(resource{plural.Group, plural.Resource, true}, object.GetName())
		}
	}
	return i, nil
}

// roleName has a hash of the rules, so it changes with them.
func roleName(csv string, permission olmv1alpha1.StrategyDeploymentPermissions) (string, error) {
	hash := sha256.New224()
	if err := json.NewEncoder(hash).Encode(permission); err != nil {
		return "", err
	}
	return withSuffix(csv+"-"+permission.ServiceAccountName, new(big.Int).SetBytes(hash.Sum(nil)).Text(36)), nil
}

func withSuffix(base, suffix string) string {
	if len(base)+len(suffix) > validation.DNS1123LabelMaxLength {
		base = base[:validation.DNS1123LabelMaxLength-len(suffix)-1]
	}
	return base + "-" + suffix
}
