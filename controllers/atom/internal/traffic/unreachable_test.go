package traffic_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/traffic"
)

func TestCheckService(t *testing.T) {
	const inTemplate = "app=web http:8080"
	pods := rollingOut(inTemplate, inTemplate, inTemplate, pod("web", "app=web,role=leader proxy:15000", true), pod("db", "app=db", true))
	for text, want := range map[string]string{
		"app=web http":      "",
		"app=web 9090":      "",
		" http":             "",
		"role=leader proxy": "",
		"app=db 80":         v2.ReasonNoPodsSelected,
		"app=web htp":       v2.ReasonPortNotFound,
	} {
		problem, _ := traffic.CheckService(service(text), pods)
		NewWithT(t).Expect(problem.Reason).To(Equal(want), text)
	}
}

func TestAnIngressWithNoClassIsGivenTimeToGetAnAddress(t *testing.T) {
	g, atom := NewWithT(t), fixture.Atom()
	atom.Spec.Route = &v2.Route{}
	ingress, _ := fixture.Live(atom)[fixture.Ref("Ingress", "web")].(*networkingv1.Ingress)
	problem, wait := traffic.CheckRoute(ingress, fixture.Now)
	g.Expect(problem).To(BeZero())
	g.Expect(wait).To(Equal(time.Minute))

	problem, _ = traffic.CheckRoute(ingress, fixture.Now.Add(wait))
	g.Expect(problem.Reason).To(Equal(v2.ReasonRouteNotAccepted))

	ingress.Status.LoadBalancer.Ingress = []networkingv1.IngressLoadBalancerIngress{{IP: "192.0.2.1"}}
	g.Expect(traffic.CheckRoute(ingress, fixture.Now.Add(wait))).To(BeZero())
}

func TestCheckHTTPRoute(t *testing.T) {
	for name, tc := range map[string]struct {
		gateway gatewayv1.ObjectName
		answer  metav1.Condition
		want    string
	}{
		"accepted": {"public", metav1.Condition{Type: "Accepted", Status: "True"}, ""},
		"refused": {
			"public", metav1.Condition{Type: "Accepted", Status: "False", Reason: "Why", Message: "no"},
			"Gateway public does not accept HTTPRoute web: Why: no",
		},
		"undecided":         {"public", metav1.Condition{Type: "Accepted", Status: "Unknown"}, "no controller of Gateway public has answered HTTPRoute web"},
		"another condition": {"public", metav1.Condition{Type: "PartiallyInvalid", Status: "False"}, ""},
		"another gateway":   {"old", metav1.Condition{Type: "Accepted", Status: "True"}, "no controller of Gateway public has answered HTTPRoute web"},
	} {
		route := &gatewayv1.HTTPRoute{ObjectMeta: metav1.ObjectMeta{Name: "web"}}
		route.Spec.ParentRefs = []gatewayv1.ParentReference{{Name: "public"}}
		route.Status.Parents = []gatewayv1.RouteParentStatus{{ParentRef: gatewayv1.ParentReference{Name: tc.gateway}, Conditions: []metav1.Condition{tc.answer}}}
		problem, _ := traffic.CheckRoute(route, fixture.Now)
		NewWithT(t).Expect(problem.Message).To(Equal(tc.want), name)
	}
}
