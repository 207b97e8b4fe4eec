//go:build e2e

package e2e_test

import (
	"fmt"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// population is Atoms as users of an earlier release would have made them: in
// both versions, by client-side and server-side apply.
type population struct {
	namespace string
	// manifests are by version, then by the flag that they were applied with.
	manifests map[string]map[string]string
	before    string
}

var applyModes = []string{"--server-side=false", "--server-side=true"}

func populate(namespace string, count int) *population {
	GinkgoHelper()
	p := &population{namespace: namespace, manifests: map[string]map[string]string{"v1": {}, "v2": {}}}
	for i := range count {
		version, mode, extra, replicas := "v1", applyModes[i/2%2], "", 0
		if i%2 == 1 {
			version, extra = "v2", "upgradeable: true, serviceMetadata: {annotations: {note: kept}},"
		}
		if i < 4 {
			replicas = 1
		}
		p.manifests[version][mode] += fmt.Sprintf(`---
{apiVersion: apps.atom/%s, kind: Atom, metadata: {name: app-%d, labels: {population: "yes"}}, spec: {%s service: {ports: [{port: 80}]},
	deployment: {replicas: %d, template: {metadata: {labels: {population: app-%[2]d}},
		spec: {containers: [{name: nginx, image: "nginx:1.27", resources: {limits: {cpu: 1000m}, requests: {cpu: 0.01}}}]}}}}}
`, version, i, extra, replicas)
	}
	for _, byMode := range p.manifests {
		for mode, manifests := range byMode {
			apply(namespace, manifests, mode)
		}
	}
	apply(namespace, `{apiVersion: custom.k8s.io/v1, kind: PodLabeler, metadata: {name: population},
		spec: {labelKey: team, labelValue: a, selector: {matchExpressions: [{key: population, operator: Exists}]}}}`)
	Eventually(poll("-n", namespace, "get", "at", "-l", "population", "-o=jsonpath={..summary.status}")).
		Should(WithTransform(strings.Fields, And(HaveLen(count), HaveEach("Ready"))))
	Eventually(poll("-n", namespace, "get", "pl/population", "-o=jsonpath={.status.labelled}")).Should(Equal("4"))
	p.before = p.snapshot()
	return p
}

func (p *population) snapshot() string {
	GinkgoHelper()
	get := func(kinds, path string) string {
		return kubectl("-n", p.namespace, "get", kinds, "-l", "population", "-o=jsonpath="+path)
	}
	return strings.Join([]string{
		get("atoms.v1.apps.atom,atoms.v2.apps.atom", "{.items[*].spec} {.items[*].metadata['uid','generation','annotations']} {..summary}"),
		get("deployments,services", "{.items[*].metadata['uid','generation']}"),
		get("pods", "{.items[*].metadata['uid','labels']} {..restartCount}"),
	}, "\n")
}

// checkMigrated also applies the v1 manifests again, and has the labels that the earlier release set undone.
func (p *population) checkMigrated() {
	GinkgoHelper()
	Eventually(poll("get", "crd", "atoms.apps.atom", "-o=jsonpath={.status.storedVersions}")).Should(Equal(`["v2"]`))
	// Few clusters show their etcd. The migrator's own suite always makes this check.
	if etcd := os.Getenv("ETCD_URL"); etcd != "" {
		Expect(localcluster.StoredAs(ctx, etcd, "apps.atom/atoms")).To(And(HaveLen(1), HaveKey("apps.atom/v2")))
	}
	Expect(p.snapshot()).To(Equal(p.before))
	for mode, manifests := range p.manifests["v1"] {
		apply(p.namespace, manifests, mode)
	}
	Expect(p.snapshot()).To(Equal(p.before))

	labelled := poll("-n", p.namespace, "get", "pods", "-l", "team=a", "-o=name")
	Expect(labelled()).To(WithTransform(strings.Fields, HaveLen(4)))
	kubectl("-n", p.namespace, "delete", "pl/population")
	Eventually(labelled).Should(BeEmpty())
}

func upgradeable(r release) func() (string, error) {
	return poll("-n", system, "get", "operatorcondition/"+r.csv(), "-o=jsonpath={.spec.conditions[0].status} {.spec.conditions[0].message}")
}
