package placement

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
)

const (
	containers = "containers: [{name: app, image: app}]"
	template   = "template: {spec: {" + containers + "}}"
)

// decode takes a type such as "apps/v1 Deployment".
func decode(g Gomega, typeName, spec string) (client.Object, error) {
	apiVersion, kind, _ := strings.Cut(typeName, " ")
	text := fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: web, uid: web}\nspec: {%s}", apiVersion, kind, spec)
	documents, err := manifest.Parse("stdin", strings.NewReader(text))
	g.Expect(err).NotTo(HaveOccurred())
	return Decode(documents[0])
}

func TestWhatAManifestAsksFor(t *testing.T) {
	const claims = ", volumeClaimTemplates: [{metadata: {name: data}}]"
	for name, tc := range map[string]struct {
		typeName, spec, stored string
		replicas, volumes      int
	}{
		"a Deployment":         {"apps/v1 Deployment", "replicas: 3, " + template, "replicas: 5", 3, 0},
		"with no replicas":     {"apps/v1 Deployment", template, "", 1, 0},
		"scaled by others":     {"apps/v1 Deployment", template, "replicas: 5", 5, 0},
		"a StatefulSet":        {"apps/v1 StatefulSet", "replicas: 2, " + template + claims, "", 2, 1},
		"a ReplicaSet":         {"apps/v1 ReplicaSet", "replicas: 2, " + template, "", 2, 0},
		"a controller":         {"v1 ReplicationController", "replicas: 2, " + template, "", 2, 0},
		"a Job":                {"batch/v1 Job", "parallelism: 4, completions: 9, " + template, "", 4, 0},
		"a CronJob":            {"batch/v1 CronJob", "jobTemplate: {spec: {parallelism: 4, completions: 2, " + template + "}}", "", 2, 0},
		"a Pod":                {"v1 Pod", containers, "", 1, 0},
		"an Atom in v1":        {"apps.atom/v1 Atom", "deployment: {replicas: 3, " + template + "}", "", 3, 0},
		"an autoscaled Atom":   {"apps.atom/v2 Atom", "autoscaling: {minReplicas: 2, maxReplicas: 9}, deployment: {" + template + "}", "", 2, 0},
		"an Atom with a claim": {"apps.atom/v2 Atom", "statefulSet: {" + template + claims + "}", "", 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			object, err := decode(g, tc.typeName, tc.spec)
			g.Expect(err).NotTo(HaveOccurred())
			var stored client.Object
			if tc.stored != "" {
				stored, err = decode(g, tc.typeName, tc.stored+", "+template)
				g.Expect(err).NotTo(HaveOccurred())
			}
			app := AppOf(object, stored)
			g.Expect(app.Replicas).To(BeEquivalentTo(tc.replicas))
			g.Expect(app.Pod).To(And(HaveField("Containers", HaveLen(1)), HaveField("Volumes", HaveLen(tc.volumes))))
			g.Expect(app.Before != nil).To(Equal(tc.stored != ""))
		})
	}
}

func TestWhatHasNoReplicasIsPassedOver(t *testing.T) {
	g := NewWithT(t)
	for typeName, spec := range map[string]string{
		"v1 Service": "", "apps/v1 DaemonSet": template, "example.com/v1 Job": "",
		"apps.atom/v2 Atom": "cronJobs: [{name: a, spec: {schedule: '@daily', jobTemplate: {spec: {" + template + "}}}}]",
	} {
		g.Expect(decode(g, typeName, spec)).To(BeNil(), typeName)
	}
}

func TestAMistakeNamesItsField(t *testing.T) {
	g := NewWithT(t)
	for _, tc := range [][3]string{
		{"apps/v1 Deployment", "replcas: 2, " + template, "spec.replcas"},
		{"apps/v1 Deployment", "replicas: -1, " + template, "spec.replicas"},
		{"v1 ReplicationController", "", "spec.template.spec.containers: Required"},
		{"batch/v1 Job", "completions: -1, " + template, "spec.completions"},
		{"v1 Pod", "containers: [{resources: {requests: {cpu: -1}}}]", "spec.containers[0].resources.requests[cpu]"},
		{"v1 Pod", containers + ", initContainers: [{resources: {limits: {cpu: -1}}}]", "spec.initContainers[0].resources.limits[cpu]"},
		{"v1 Pod", containers + `, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {
  nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Is}]}]}}}`, "spec.affinity.nodeAffinity"},
		{"apps.atom/v2 Atom", "", "spec.deployment"},
		{"apps.atom/v2 Atom", "deployment: {replicas: -1, " + template + "}", "spec.deployment.replicas"},
		{"apps.atom/v2 Atom", "deployment: {template: {spec: {containers: [{name: a, image: a, resources: {requests: {cpu: -1}}}]}}}",
			"spec.deployment.template.spec.containers[0].resources.requests[cpu]"},
	} {
		_, err := decode(g, tc[0], tc[1])
		g.Expect(err).To(MatchError(ContainSubstring(tc[2])))
	}
}
