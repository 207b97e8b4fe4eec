package manifests_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

func build(t *testing.T, overlay string) string {
	t.Helper()
	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), filepath.Join("../../config", overlay))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	text, err := resources.AsYaml()
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func TestCertManagerOverlayReplacesTheOperatorsOwnCertificate(t *testing.T) {
	g := NewWithT(t)
	manifests := build(t, "certmanager")
	g.Expect(strings.Count(manifests, "cert-manager.io/inject-ca-from")).To(Equal(3), "the Atom CRD and both webhook configurations")
	g.Expect(strings.Count(manifests, "secretName: atom-operator-webhook-tls")).To(Equal(2), "the Certificate and the volume")
	g.Expect(strings.Count(manifests, "- secrets\n")).To(Equal(1), "rights on Secrets, but for the role for reloading")
	g.Expect(strings.Count(manifests, "atom-operator-secret-reader")).To(Equal(1), "that role is unbound")
}

func TestNamespacedOverlayWatchesOnlyWhereItHasItsRole(t *testing.T) {
	NewWithT(t).Expect(build(t, "namespaced")).To(And(
		MatchRegexp(`name: ATOM_CONTROLLERS\s+value: atom,podlabeler\n`),
		MatchRegexp(`name: WATCH_NAMESPACE\s+value: default\n`),
	))
}

func TestTheReadmeShowsTheSample(t *testing.T) {
	sample, err := os.ReadFile("../../config/samples/apps_v2_atom_production.yaml")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	NewWithT(t).Expect(os.ReadFile("../../README.md")).To(ContainSubstring(string(sample)))
}

func TestMonitoringIsOptionalAndFindsTheMetricsService(t *testing.T) {
	const label = "app.kubernetes.io/component: metrics\n"
	g := NewWithT(t)
	g.Expect(build(t, "monitoring")).To(And(ContainSubstring(label), ContainSubstring("grafana_dashboard")))
	for _, overlay := range []string{"default", "manifests"} {
		g.Expect(build(t, overlay)).To(And(ContainSubstring(label), Not(ContainSubstring("apiVersion: monitoring.coreos.com"))))
	}
}
