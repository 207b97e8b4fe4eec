package main

import (
	"cmp"
	"maps"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	extension = "atom-operator"
	installer = "atom-operator-installer"
	namespace = "atom-operator-system"
)

// installerRoles returns Roles and ClusterRoles, which have the same fields.
func installerRoles(current installation, earlier []installation) []rbacv1.Role {
	known := maps.Clone(current.names)
	for _, release := range earlier {
		for r, names := range release.names {
			known[r] = known[r].Union(names)
		}
	}

	// Where owner references are policed, as on OpenShift, this lets the ClusterExtension own things.
	cluster := []rbacv1.PolicyRule{resource{group: "olm.operatorframework.io", name: "clusterextensions/finalizers"}.rule(sets.New(extension), "update")}
	var local []rbacv1.PolicyRule
	for _, r := range slices.SortedFunc(maps.Keys(known), func(a, b resource) int { return cmp.Compare(a.name, b.name) }) {
		// OLM watches each kind in all namespaces. Neither that nor creating can be limited by name.
		cluster = append(cluster, r.rule(nil, "list", "watch"))
		rules := []rbacv1.PolicyRule{r.rule(nil, "create"), r.rule(known[r], "get", "patch")}
		// Only an upgrade deletes. Uninstalling is left to the garbage collector.
		if dropped := known[r].Difference(current.names[r]); dropped.Len() > 0 {
			rules = append(rules, r.rule(dropped, "delete"))
		}
		if r.namespaced {
			local = append(local, rules...)
		} else {
			cluster = append(cluster, rules...)
		}
	}
	return []rbacv1.Role{
		role("Role", namespace, installer, local),
		role("ClusterRole", "", installer, cluster),
		role("ClusterRole", "", installer+"-grants", current.grants),
	}
}

func (r resource) rule(names sets.Set[string], verbs ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{r.group}, Resources: []string{r.name}, ResourceNames: sets.List(names), Verbs: verbs}
}

func role(kind, namespace, name string, rules []rbacv1.PolicyRule) rbacv1.Role {
	return rbacv1.Role{
		TypeMeta:   metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Rules:      rules,
	}
}
