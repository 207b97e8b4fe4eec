package manifests_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/component-helpers/auth/rbac/validation"
	"sigs.k8s.io/yaml"
)

// installerRules are by the name of their role.
func installerRules(t *testing.T) map[string][]rbacv1.PolicyRule {
	t.Helper()
	rules := map[string][]rbacv1.PolicyRule{}
	for document := range strings.SplitSeq(build(t, "olm-v1"), "\n---\n") {
		var role rbacv1.Role
		NewWithT(t).Expect(yaml.Unmarshal([]byte(document), &role)).To(Succeed())
		rules[role.Name] = append(rules[role.Name], role.Rules...)
	}
	return rules
}

func TestOLMv1InstallerHoldsWhatTheBundleGrantsAndNoMore(t *testing.T) {
	g, bundle := NewWithT(t), loadBundle(t)
	// OLM adds this one.
	granted := []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"namespaces"}, Verbs: []string{"get", "list", "watch"}}}
	strategy := bundle.CSV.Spec.InstallStrategy.StrategySpec
	for _, permission := range append(strategy.ClusterPermissions, strategy.Permissions...) {
		granted = append(granted, permission.Rules...)
	}
	for _, object := range bundle.Objects {
		if object.GetKind() == "ClusterRole" {
			var role rbacv1.ClusterRole
			g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &role)).To(Succeed())
			granted = append(granted, role.Rules...)
		}
	}
	held := installerRules(t)["atom-operator-installer-grants"]
	_, missing := validation.Covers(held, granted)
	_, spare := validation.Covers(granted, held)
	g.Expect(append(missing, spare...)).To(BeEmpty(), "run make olm-v1-roles")
}

func TestOLMv1InstallerChangesOnlyNamedObjects(t *testing.T) {
	g, rules := NewWithT(t), installerRules(t)
	g.Expect(build(t, "olm-v1")).NotTo(MatchRegexp(`\*|cluster-admin|- (escalate|bind|impersonate)\n`))
	g.Expect(rules["atom-operator-installer"]).To(HaveEach(Or(
		HaveField("ResourceNames", Not(BeEmpty())),
		HaveField("Verbs", HaveEach(BeElementOf("create", "list", "watch"))),
	)))
	mayDeleteCRD, _ := validation.Covers(append(rules["atom-operator-installer"], rules["atom-operator-installer-grants"]...), []rbacv1.PolicyRule{{
		APIGroups: []string{"apiextensions.k8s.io"}, Resources: []string{"customresourcedefinitions"}, ResourceNames: []string{"atoms.apps.atom"}, Verbs: []string{"delete"},
	}})
	g.Expect(mayDeleteCRD).To(BeFalse())
}

func TestOLMv1ManifestIsForThisRelease(t *testing.T) {
	version := loadBundle(t).CSV.Spec.Version.String()
	NewWithT(t).Expect(build(t, "olm-v1")).To(And(ContainSubstring("version: "+version+"\n"), ContainSubstring("-catalog:v"+version+"\n")),
		"set the version in config/olm-v1/extension.yaml and docs/olm-v1.md")
}
