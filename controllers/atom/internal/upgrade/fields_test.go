package upgrade_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/upgrade"
)

const (
	marks    = "labels: {a: b}, annotations: {a: b}"
	allOf010 = "deployment: {replicas: 1}, service: {type: NodePort}, upgradeable: true, deploymentMetadata: {" + marks + "}, serviceMetadata: {" + marks + "}"
	allOf020 = allOf010 + `, reloadOnChange: true, extraServices: [{name: a, spec: {type: NodePort}, ` + marks + `}],
  autoscaling: {minReplicas: 1, maxReplicas: 2, targetCPUUtilizationPercentage: 1, targetMemoryUtilizationPercentage: 1, metrics: [{type: Pods}], behavior: {}},
  disruptionBudget: {minAvailable: 1, maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow},
  route: {hosts: [a], path: /, port: 80, tlsSecretName: a, annotations: {a: b}, ingressClassName: a, gateway: {name: a, namespace: a, sectionName: a}}`
)

func TestUnknownFields(t *testing.T) {
	for _, test := range []struct {
		release upgrade.Release
		spec    string
		want    []string
	}{
		{upgrade.Release010, allOf010, nil},
		{upgrade.Release020, allOf020, nil},
		{upgrade.Release020, "extraServices: [], disruptionBudget: {}, route: {}, serviceMetadata: {}", nil},
		{upgrade.Release010, allOf020, []string{"spec.autoscaling", "spec.disruptionBudget", "spec.extraServices", "spec.reloadOnChange", "spec.route"}},
		{upgrade.Release010, "route: {}", []string{"spec.route"}},
		{upgrade.Release020, "serviceAccount: {}, monitor: {port: 80}", []string{"spec.monitor", "spec.serviceAccount"}},
		{upgrade.Release020, "ingresses: [{name: a}], httpRoutes: [{name: a}]", []string{"spec.httpRoutes", "spec.ingresses"}},
		{upgrade.Release020, "statefulSet: {}, configMaps: [{name: a}], rollout: {}", []string{"spec.configMaps", "spec.rollout", "spec.statefulSet"}},
		{upgrade.Release020, "route: {name: a, service: a}", []string{"spec.route.name", "spec.route.service"}},
		{upgrade.Release020, "deploymentMetadata: {name: a}, serviceMetadata: {name: a}", []string{"spec.deploymentMetadata.name", "spec.serviceMetadata.name"}},
		{upgrade.Release020, "autoscaling: {name: a}, disruptionBudget: {name: a}", []string{"spec.autoscaling.name", "spec.disruptionBudget.name"}},
		{upgrade.Release020, "extraServices: [{name: a, exactName: true}]", []string{"spec.extraServices[name=a].exactName"}},
	} {
		g, atom := NewWithT(t), &v2.Atom{}
		g.Expect(yaml.UnmarshalStrict([]byte("{"+test.spec+"}"), &atom.Spec)).To(Succeed())
		g.Expect(test.release.UnknownFields(atom)).To(Equal(test.want), "%s: %s", test.release, test.spec)
	}
}
