package atom_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/intstr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom's route", func() {
	It("is an Ingress, whose URL is in the status", func() {
		atom.Spec.Route = &v2.Route{
			Hosts: []string{"example.com"}, Path: "/shop", Port: new(intstr.FromString("http")),
			TLSSecretName: "tls", IngressClassName: "public", Annotations: map[string]string{"a": "b"},
		}
		run()
		Expect(atom.Status.URL).To(Equal("https://example.com/shop"))
		Expect(kubectl("get", "ingress/web", "-o=jsonpath=[{.metadata.annotations},{.spec}]")).To(MatchJSON(`[{"a": "b"}, {
			"ingressClassName": "public", "tls": [{"hosts": ["example.com"], "secretName": "tls"}],
			"rules": [{"host": "example.com", "http": {"paths": [
				{"path": "/shop", "pathType": "Prefix", "backend": {"service": {"name": "web", "port": {"number": 80}}}}]}}]}]`))

		harness.Edit(atom, func() { atom.Spec.Route.Hosts = []string{"*.example.com", "example.org"} })
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.URL", "https://example.org/shop"))

		harness.Edit(atom, func() { atom.Spec.Route = &v2.Route{} })
		awaitReady()
		kubectl("patch", "ingress/web", "--subresource=status", "--type=merge", `-p={"status":{"loadBalancer":{"ingress":[{"ip":"192.0.2.1"}]}}}`)
		Eventually(harness.Refresh(atom)).Should(HaveField("Status.URL", "http://192.0.2.1/"))
	})

	It("does not publish a stranger's Service", func() {
		kubectl("create", "service", "clusterip", "web", "--tcp=80")
		atom.Spec.Route = &v2.Route{}
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken))
		Expect(kubectl("get", "ingresses", "-o=name")).To(BeEmpty())
	})

	It("is only for an author who may create its kind", func() {
		kubectl("create", "role", "atoms", "--verb=*", "--resource=atoms.apps.atom")
		kubectl("create", "rolebinding", "atoms", "--role=atoms", "--user=dev")
		plain := withService + withContainer("")
		create := func(version, spec string) (string, error) { return pipe(manifest(version, spec), "apply", "--as=dev") }
		Eventually(create).WithArguments("v2", plain).Should(ContainSubstring("created"))
		Expect(create("v2", plain+", route: {}")).Error().To(harness.FailWith("spec.route", "Ingress web", `"dev" may not create it`))
		Expect(create("v2", plain+", route: {gateway: {name: a}}")).Error().To(harness.FailWith("HTTPRoute web"))
		Expect(env.Kubectl(ctx, namespace, "annotate", "--as=dev", "atoms.v1.apps.atom/web", v2.FieldsAnnotation+`={"spec":{"route":{}}}`)).
			Error().To(harness.FailWith("Ingress web"))

		By("leaving one that someone else has set")
		mustPipe(manifest("v2", plain+", route: {}"), "apply")
		Expect(create("v2", withService+withContainer("args: [new]")+", route: {}")).To(ContainSubstring("configured"))
	})

	It("can be whole Ingresses, which lead only to the Atom's Services", func() {
		const ingress = `{ingressClassName: a, tls: [{hosts: [a.example.com], secretName: a}, {hosts: [b.example.com], secretName: b}],
			rules: [{host: b.example.com, http: {paths: [
				{path: /shop, pathType: Exact, backend: {service: {name: web, port: {name: http}}}},
				{path: /admin, pathType: Prefix, backend: {service: {name: web-admin, port: {number: 81}}}}]}}]}`
		app := withService + withContainer("") + ", extraServices: [{name: admin, spec: {ports: [{port: 81}]}}]"
		mustPipe("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: public}, spec: "+ingress+"}", "apply")
		Expect(adoptWith(app + ", ingresses: [{name: public, spec: " + ingress + "}]")).NotTo(ContainSubstring("Warning"))
		Expect(get("ingress/public", "{.metadata.generation} {.metadata.ownerReferences[0].name}")()).To(Equal("1 web"))
		Expect(atom.Status.URL).To(Equal("https://b.example.com/shop"))
		Expect(atom).To(beUnreachable(v2.ReasonIngressClassNotFound, "spec.ingresses[0].spec.ingressClassName"))
		expectQuiet()

		Expect(trySpec(withService + withContainer("") + ", ingresses: [{name: public, spec: " + ingress + "}]")).
			To(harness.FailWith("spec.ingresses[0].spec.rules[0].http.paths[1].backend", "the Atom's own Services"))
		runSpec(app + ", route: {service: web-admin}")
		Expect(get("ingresses", "{..metadata.name} {..backend.service.name} {..port.number}")()).To(Equal("web web-admin 81"))
	})

	It("becomes an HTTPRoute once the Gateway API's CRDs arrive, and stays an Ingress until then", func() {
		atom.Spec.Route = &v2.Route{Hosts: []string{"example.com"}}
		run()
		Expect(kubectl("patch", "atom/web", "--type=merge", `-p={"spec":{"route":{"gateway":{"name":"public","namespace":"edge"}}}}`)).
			To(ContainSubstring("Warning: spec.route: HTTPRoute web will be made once"))
		env.RunOperator(ctx)
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonKindNotServed, "Gateway API's CRDs"))
		kubectl("get", "ingress/web")

		kubectl("create", "-f", harness.GatewayCRD(ctx, "httproutes"))
		awaitReady()
		Expect(kubectl("get", "ingresses", "-o=name")).To(BeEmpty())
		Expect(atom.Status.URL).To(Equal("http://example.com/"))
		route := func() (string, error) {
			return env.Kubectl(ctx, namespace, "get", "httproute/web", "-o=jsonpath={..parentRefs[0]['namespace','name']} {..hostnames[0]} {..backendRefs[0].port}")
		}
		Expect(route()).To(Equal("edge public example.com 80"))
		expectQuiet()

		By("whose Gateway's answer is in the status")
		kubectl("patch", "httproute/web", "--subresource=status", "--type=merge", `-p={"status":{"parents":[{"controllerName":"example.com/a",
			"parentRef":{"name":"public","namespace":"edge"},"conditions":[{"type":"Accepted","status":"False","reason":"NotAllowedByListeners",
			"message":"no","lastTransitionTime":"2026-01-01T00:00:00Z"}]}]}}`)
		Eventually(harness.Refresh(atom)).Should(beUnreachable(v2.ReasonRouteNotAccepted, "NotAllowedByListeners"))

		By("which can have a whole spec beside it")
		kubectl("patch", "atom/web", "--type=merge", `-p={"spec":{"httpRoutes":[{"name":"api","spec":{"parentRefs":[{"name":"public","namespace":"edge"}],
			"rules":[{"matches":[{"headers":[{"name":"a","value":"b"}]}],"backendRefs":[{"name":"web","port":80,"weight":2}]}]}}]}}`)
		awaitReady()
		Expect(get("httproute/api", "{..headers[0].name} {..weight}")()).To(Equal("a 2"))
		expectQuiet()
		kubectl("patch", "atom/web", "--type=merge", `-p={"spec":{"httpRoutes":null}}`)
		Eventually(get("httproutes", "{..metadata.name}")).Should(Equal("web"))

		By("and the status says when there is no such Gateway")
		kubectl("create", "-f", harness.GatewayCRD(ctx, "gateways"))
		DeferCleanup(func() { kubectl("delete", "-f", harness.GatewayCRD(ctx, "gateways")) })
		Eventually(func() (string, error) { return env.Kubectl(ctx, namespace, "get", "gateways", "-o=name") }).Should(BeEmpty())
		harness.Edit(atom, func() { atom.Spec.Route.Gateway.Name = "absent" })
		Eventually(harness.Refresh(atom)).Should(beUnreachable(v2.ReasonGatewayNotFound, "Gateway absent does not exist in namespace edge"))

		kubectl("patch", "httproute/web", "--type=merge", `-p={"spec":{"hostnames":["other.example.com"]}}`)
		Eventually(route).Should(ContainSubstring(" example.com"))
		kubectl("delete", "httproute/web", "--wait=false")
		Eventually(route).Should(ContainSubstring(" example.com"))

		By("and is pruned though no status ever named it")
		env.RunOperator(ctx, func(o *controllers.Options) { o.Controllers = []string{controllers.NoderequestController} })
		asked := atom.Spec.Route
		harness.EditStatus(atom, func() { atom.Status.Children = nil })
		harness.Edit(atom, func() { atom.Spec.Route = nil })
		env.RunOperator(ctx)
		Eventually(func() string { return kubectl("get", "httproutes", "-o=name") }).Should(BeEmpty())
		harness.Edit(atom, func() { atom.Spec.Route = asked })
		awaitReady()

		kubectl("delete", "-f", harness.GatewayCRD(ctx, "httproutes"))
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonKindNotServed))
	})
})
