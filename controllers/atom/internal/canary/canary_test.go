package canary_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/canary"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

const gateway = "route: {gateway: {name: public}}"

func rendered(t *testing.T, fields ...string) (*v2.Atom, []render.Child) {
	atom := fixture.Atom()
	NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(strings.Join(fields, "\n")), &atom.Spec)).To(Succeed())
	return atom, child.Render(atom, nil)
}

func TestPodsLoseOneLabelForEachSelectorThatIsNotToMatch(t *testing.T) {
	const all = "template: {metadata: {labels: {app: web, sidecar: 'on', tier: front}}}"
	for _, c := range []struct{ name, selector, more, kept string }{
		{"under a route", "{}", gateway, "sidecar=on,tier=front"},
		{"behind the Service", "{}", "", "app=web,sidecar=on,tier=front"},
		{"behind an Ingress", "{}", "route: {}", "app=web,sidecar=on,tier=front"},
		{"a Service with its own selector", "{app: web}", gateway + "\nservice: {selector: {tier: front}}", "sidecar=on"},
		{"a Service that no route leads to", "{app: web}", gateway + "\nextraServices: [{name: a, spec: {selector: {sidecar: 'on'}}}]", "tier=front"},
		{"behind a Service that selects by less", "{app: web, tier: front}", "service: {selector: {app: web}}", "app=web,sidecar=on"},
		{"no Service", "{app: web}", "service: null", "sidecar=on,tier=front"},
	} {
		atom, desired := rendered(t, "deployment: {"+all+", selector: {matchLabels: "+c.selector+"}}", c.more)
		NewWithT(t).Expect(canary.Of(atom, desired, nil).PodLabels.String()).To(Equal(c.kept), c.name)
	}
}

func TestPodsShunALiveServiceThatFollowsEarlierPods(t *testing.T) {
	atom, desired := rendered(t, gateway, "deployment: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {tier: front}}}}")
	live := child.Objects{fixture.Service: &corev1.Service{Spec: corev1.ServiceSpec{Selector: map[string]string{"tier": "front"}}}}
	NewWithT(t).Expect(canary.Of(atom, desired, live).PodLabels).To(BeEmpty())
}

func TestTwinsStayInsideTheClusterAndSelectOnlyTheCanary(t *testing.T) {
	g := NewWithT(t)
	atom, desired := rendered(t, gateway, "monitor: {port: 9090}", "extraServices: [{name: unrouted, spec: {ports: [{port: 1}]}}]",
		"service: {type: LoadBalancer, ports: [{port: 80, nodePort: 30080}]}", "serviceMetadata: {labels: {team: a}, annotations: {dns: name}}")
	twins, own := canary.Of(atom, desired, nil), map[string]string{v2.CanaryLabel: "web", v2.RevisionLabel: "id"}
	children := twins.Children("id", 3)
	g.Expect(fmt.Sprint(children)).To(And(Equal("[Service web-canary PodMonitor web-canary Deployment web-canary]"), Equal(fmt.Sprint(twins.Refs()))))
	g.Expect(twins.Address).To(Equal("web-canary.shop.svc:80"))
	g.Expect(children[0].Object).To(And(
		HaveField("Labels", HaveKey("team")), HaveField("Annotations", BeEmpty()), HaveField("Spec.Type", BeEmpty()),
		HaveField("Spec.Selector", BeEquivalentTo(own)), HaveField("Spec.Ports", ConsistOf(HaveField("NodePort", BeZero())))))
	g.Expect(children[1].Object).To(HaveField("Spec.Selector.MatchLabels", own))
	g.Expect(children[2].Object).To(HaveField("Spec", And(
		HaveField("Selector.MatchLabels", own), HaveField("Replicas", HaveValue(BeEquivalentTo(3))),
		HaveField("MinReadySeconds", BeEquivalentTo(3)), HaveField("ProgressDeadlineSeconds", HaveValue(BeEquivalentTo(63))))))
}

func TestLongNamesStayValidAndApart(t *testing.T) {
	long := strings.Repeat("a", 62)
	NewWithT(t).Expect(validation.IsDNS1035Label(canary.Name(long + "b"))).To(BeEmpty())
	NewWithT(t).Expect(canary.Name(long + "b")).NotTo(Equal(canary.Name(long + "c")))
}

func TestWeighKeepsTheRatiosOfARule(t *testing.T) {
	atom, desired := rendered(t, "extraServices: [{name: other, spec: {selector: {app: other}, ports: [{port: 80}]}}]", `httpRoutes: [{name: a, spec: {rules: [
		{backendRefs: [{name: web, port: 80, weight: 3}, {name: web-other, port: 80}]}, {backendRefs: [{name: web-other, port: 80, weight: 7}]}]}}]`)
	canary.Of(atom, desired, nil).Weigh(desired, 20)
	route, _ := desired[len(desired)-1].Object.(*gatewayv1.HTTPRoute)
	var weights []string
	for _, rule := range route.Spec.Rules {
		for _, ref := range rule.BackendRefs {
			weights = append(weights, fmt.Sprint(ref.Name, "=", *ref.Weight))
		}
	}
	NewWithT(t).Expect(weights).To(HaveExactElements("web=240", "web-canary=60", "web-other=100", "web-other=7"))
	NewWithT(t).Expect(canary.WeightOf(route)).To(BeEquivalentTo(20))
}

func TestSize(t *testing.T) {
	for _, c := range []struct{ weight, stable, weighted, sharing, share int32 }{
		{20, 4, 1, 1, 20}, {20, 10, 2, 3, 23}, {10, 1, 1, 1, 50}, {0, 5, 1, 1, 17}, {50, 3, 2, 3, 50}, {100, 3, 3, 3, 50}, {1, 500, 5, 5, 1}, {50, 0, 0, 0, 0},
	} {
		sharing := canary.Size(c.weight, c.stable, false)
		NewWithT(t).Expect([]int32{canary.Size(c.weight, c.stable, true), sharing, canary.PodShare(sharing, c.stable)}).
			To(Equal([]int32{c.weighted, c.sharing, c.share}), "%+v", c)
	}
}
