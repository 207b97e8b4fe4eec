package atom_test

import (
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = DescribeTable("A sample, as people save and type it,", func(sample, before, after, cause string) {
	text, err := os.ReadFile("../../config/samples/" + sample + ".yaml")
	Expect(string(text), err).To(ContainSubstring(before))
	stored := func(manifest string) (string, error) {
		return pipe(manifest, "apply", "--dry-run=server", "-o=jsonpath={.spec}")
	}

	spec, err := stored(strings.ReplaceAll(string(text), before, after))
	if cause != "" {
		Expect(err).To(MatchError(MatchRegexp(cause)))
		return
	}
	Expect(err).NotTo(HaveOccurred())
	Expect(stored(string(text))).To(Equal(spec))
},
	Entry("works with CRLF", "apps_v2_atom_production", "\n", "\r\n", ""),
	Entry("works with CRLF and add-ons", "apps_v2_atom_addons", "\n", "\r\n", ""),
	Entry("works with a byte-order mark", "apps_v1_atom", "apiVersion", "\uFEFFapiVersion", ""),
	Entry("works as a rule with CRLF", "custom_v1_podlabeler", "\n", "\r\n", ""),
	Entry("names quoted replicas", "apps_v2_atom", "replicas: 2", `replicas: "2"`, `spec.deployment.replicas.* must be of type integer`),
	Entry("names a quoted port", "apps_v1_atom", "{port: 80", `{port: "80"`, `spec.service.ports\[0\].port.* must be of type integer`),
	Entry("names a quoted target port", "apps_v1_atom", "targetPort: http", `targetPort: "80"`, `spec.service.ports\[0\].targetPort.* at least one letter`),
	Entry("names a quoted switch", "apps_v2_atom", "upgradeable: true", `upgradeable: "true"`, `spec.upgradeable.* must be of type boolean`),
	Entry("names an unquoted true as a label", "apps_v2_atom", "{app: web}", "{app: true}", `matchLabels.app.* must be of type string`),
	Entry("names an unquoted true in a rule", "custom_v1_podlabeler", "production", "true", `spec.labelValue.* must be of type string`),
	Entry("names nodeport", "apps_v2_atom", "NodePort", "nodeport", `spec.service.type: Unsupported value: "nodeport".*"NodePort"`),
	Entry("names nodeport in an extra Service", "apps_v2_atom_production", "serviceAccount: {}", "extraServices: [{name: a, spec: {type: nodeport}}]",
		`spec.extraServices\[0\].spec.type.*"NodePort"`),
	Entry("names an unquoted number in config", "apps_v2_atom_production", "large", "42", `configMaps\[0\].data.SIZE.* must be of type string`),
	Entry("names a weight with a per cent sign", "rollout/apps_v2_atom_rollout", "weight: 20", "weight: 20%", `steps\[0\].weight.* must be of type integer`),
	Entry("names a pause with no unit", "rollout/apps_v2_atom_rollout", "pause: 1m", "pause: 60", `steps\[0\].pause.* must be of type string`),
	Entry("names a pause in words", "rollout/apps_v2_atom_rollout", "pause: 1m", "pause: 1 minute", `steps\[0\].pause.* such as 30s`),
	Entry("names a unit that is none", "apps_v2_atom", "64Mi", "64MB", `resources.requests.memory`),
	Entry("names a misspelt field", "apps_v2_atom_production", "reloadOnChange", "reloadonchange", `unknown field "spec.reloadonchange"`),
)
