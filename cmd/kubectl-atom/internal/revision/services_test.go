package revision_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/revision"
)

func TestCheckServices(t *testing.T) {
	const http = "{name: http, containerPort: 81}"
	for name, test := range map[string]struct{ service, label, ports, want string }{
		"the same":               {"ports: [{port: 81}], selector: {v: new}", "new", http, ""},
		"another number":         {"ports: [{port: 81}]", "new", "{containerPort: 80}", "spec.service.ports[0] leads to port 81"},
		"the same name":          {"ports: [{port: 81, targetPort: http}]", "new", "{name: http, containerPort: 80}", ""},
		"no name":                {"ports: [{port: 81, targetPort: http}]", "new", "", "leads to port http"},
		"no port declared":       {"ports: [{port: 81}]", "new", "", ""},
		"a label that it wants":  {"selector: {v: new}", "old", http, "spec.service.selector"},
		"a selector that adapts": {"", "old", http, ""},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			atomWith := func(label, ports string) (atom *v2.Atom) {
				const text = "spec: {service: {%s}, deployment: {template: {metadata: {labels: {v: %s}}, spec: {containers: [{ports: [%s]}]}}}}"
				g.Expect(yaml.UnmarshalStrict(fmt.Appendf(nil, text, test.service, label, ports), &atom)).To(Succeed())
				return atom
			}
			if err := revision.CheckServices(atomWith("new", http), atomWith(test.label, test.ports)); test.want == "" {
				g.Expect(err).NotTo(HaveOccurred())
			} else {
				g.Expect(err).To(MatchError(ContainSubstring(test.want)))
			}
		})
	}
}
