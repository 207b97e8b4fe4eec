package strictjson_test

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/atom-operator/atom-operator/api/strictjson"
)

func TestCheck(t *testing.T) {
	for _, test := range []struct {
		pod, want string
		decodes   bool
	}{
		{`{"containers":[{"env":[{"value":"1e99999"}],"resources":{"limits":{"cpu":0.5}}}],"volumes":null}`, "", true},
		{`{"volumes":[{"name":"a","emptyDir":{}}]}`, "", true},
		{`{"containers":[{},{"imag":"a"}]}`, "pod.containers[1].imag: Forbidden: unknown field", true},
		{`{"Hostname":"a"}`, "pod.Hostname: Forbidden: unknown field", true},
		{`{"hostname":7}`, "pod.hostname: Invalid value: must be of type string, not number", false},
		{`{"priority":99999999999}`, "pod.priority: Invalid value: must be of type int32, not number 99999999999", false},
		{`{"containers":{}}`, "pod.containers: Invalid value: must be a list, not object", false},
		{`{"affinity":[]}`, "pod.affinity: Invalid value: must be an object, not array", false},
		{`{"overhead":{"cpu":"1GB"}}`, "pod.overhead[cpu]: Invalid value: must be a quantity, such as 500m or 1Gi", false},
		{`{"overhead":{"cpu":"1e-999999999"}}`, "pod.overhead[cpu]: Invalid value: a quantity's exponent has more than three digits", false},
	} {
		g := NewWithT(t)
		errs := strictjson.Check[corev1.PodSpec]([]byte(test.pod), field.NewPath("pod"))
		if test.want == "" {
			g.Expect(errs).To(BeEmpty(), test.pod)
		} else {
			g.Expect(errs).To(ConsistOf(MatchError(test.want)), test.pod)
		}
		g.Expect(strictjson.Decodes[corev1.PodSpec]([]byte(test.pod))).To(Equal(test.decodes), test.pod)
	}
}
