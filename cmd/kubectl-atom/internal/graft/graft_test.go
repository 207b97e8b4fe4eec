package graft_test

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/graft"
)

func TestOnlyTheChangeIsCarriedOver(t *testing.T) {
	const allThatIsNew = `spec: {containers: [{name: b, args: [x, x],
    env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}], livenessProbe: {grpc: {port: 1}}}],
    volumes: [{name: v, emptyDir: {}}], nodeSelector: {divisor: "0"}}`
	for name, test := range map[string]struct{ stored, edited, want string }{
		"no change": {`spec: {containers: [{name: a, newer: 1}]}`, `spec: {containers: [{name: a}]}`, `spec: {containers: [{name: a, newer: 1}]}`},
		"an item changes": {
			`spec: {containers: [{name: a, image: x, newer: 1, resources: {}, tty: false}, {name: b}]}`, `spec: {containers: [{name: a, image: z}, {name: b}]}`,
			`spec: {containers: [{name: a, image: z, newer: 1, resources: {}, tty: false}, {name: b}]}`,
		},
		"an item goes, and the next changes": {
			`spec: {containers: [{name: a, newer: 1}, {name: b, newer: 2}]}`, `spec: {containers: [{name: b, image: z}]}`, `spec: {containers: [{name: b, newer: 2, image: z}]}`,
		},
		"items without names change places": {
			`spec: {tolerations: [{key: a, newer: 1}, {key: b}]}`, `spec: {tolerations: [{key: b}, {key: a}]}`, `spec: {tolerations: [{key: b}, {key: a, newer: 1}]}`,
		},
		"a field goes":            {`spec: {hostname: a, newer: 1}`, `spec: {}`, `spec: {newer: 1}`},
		"a struct is emptied":     {`{metadata: {labels: {a: b}}, spec: {}}`, `spec: {}`, `spec: {}`},
		"an absent struct is set": {`spec: {}`, `metadata: {labels: {a: b}}`, `{metadata: {labels: {a: b}}, spec: {}}`},
		"all is new":              {`spec: {}`, allThatIsNew, allThatIsNew},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			printed := func(text string) []byte {
				var template corev1.PodTemplateSpec
				g.Expect(yaml.Unmarshal([]byte(text), &template)).To(Succeed())
				raw, err := json.Marshal(template)
				g.Expect(err).NotTo(HaveOccurred())
				return raw
			}
			stored, err := yaml.YAMLToJSON([]byte(test.stored))
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(graft.Onto(stored, printed(test.stored), printed(test.edited))).To(MatchYAML(test.want))
		})
	}
}
