package main

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("eject", func() {
	metadata := func() string {
		return get("deployments,services,configmaps,serviceaccounts,cronjobs,controllerrevisions", `{range .items[*]}{.metadata.name} {.metadata.labels} `+
			`{.metadata.annotations.apps\.atom/copy-of} {.metadata.ownerReferences}{"\n"}{end}`)
	}

	It("leaves the app as if kubectl had applied the manifests that it prints", func() {
		runWeb(strings.Replace(wholeWeb, "envFrom:", "env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}], envFrom:", 1) + ", upgradeable: true")
		mustRun("restart", "web")
		awaitReady()
		Eventually(func() []string { return strings.Fields(kubectl("get", "pods", "-o=name")) }).Should(HaveLen(2))
		manifests := mustRun("eject", "web", "--dry-run=server")
		Expect(manifests).NotTo(MatchRegexp(`apps\.atom|uid|status|dnsPolicy|clusterIP|Revision`))
		before := snapshot(manifests)

		ran := plugin("eject", "web", asAdmin)
		Expect(ran).To(And(HaveField("Code", 0), HaveField("Stdout", manifests), HaveField("Stderr", ContainSubstring("an immutable copy of settings"))))
		Expect(kubectl("get", "atoms", "-o=name") + metadata()).NotTo(Or(ContainSubstring("atom"), ContainSubstring("settings settings")))
		Expect(kubectl("get", "deployment/web", "--show-managed-fields", "-o=yaml")).NotTo(ContainSubstring("atom-operator"))
		pipeToKubectl(manifests, "apply", "--server-side")
		pipeToKubectl(manifests, "apply")
		isCronJob := func(line string) bool { return strings.HasPrefix(line, "CronJob") }
		Expect(slices.DeleteFunc(snapshot(manifests), isCronJob)).To(Equal(slices.DeleteFunc(before, isCronJob)))
	})

	It("gives an imported app its own manifests back, with the operator down", func() {
		runShop()
		imported := mustRun("import", "deployment/shop")
		pipeToKubectl(imported, "apply")
		awaitReady()
		env.StopOperator()
		DeferCleanup(func() { env.RunOperator(ctx) })
		Expect(plugin("eject", "shop")).To(And(
			HaveField("Code", 0), HaveField("Stdout", Not(ContainSubstring("settings-"))), HaveField("Stderr", ContainSubstring("still being deleted"))))
		env.RunOperator(ctx)
		kubectl("wait", "atom/shop", "--for=delete", "--timeout=60s")
		Expect(kubectl("get", "configmaps", "-o=name")).NotTo(ContainSubstring("settings-"))
		Expect(mustRun("import", "deployment/shop")).To(Equal(imported))
	})

	It("is refused while the operator holds a Service on earlier pods", func() {
		const spec = `service: {ports: [{port: %d}]}, deployment: {template: {spec: {%s containers: [{name: app, image: app, ports: [{containerPort: %[1]d}]}]}}}`
		runWeb(fmt.Sprintf(spec, 80, ""))
		pipeToKubectl(web(fmt.Sprintf(spec, 81, "nodeSelector: {such: none},")), "apply")
		kubectl("wait", "service/web", `--for=jsonpath={.metadata.annotations.apps\.atom/previous}`)
		Expect(plugin("eject", "web")).To(failWith("has yet to move Service web"))
	})

	It("changes nothing for a user who could not finish", func() {
		runWeb(wholeWeb)
		kubectl("create", "role", "atoms", "--verb=delete", "--resource=atoms")
		kubectl("create", "rolebinding", "atoms", "--role=atoms", "--user=author")
		env.Grant(ctx, namespace, "author", "view", "get", "deployments")
		Expect(plugin("eject", "web", "--as=author")).To(failWith("Deployment web"))
		Expect(get("atom/web", "{.metadata.deletionTimestamp}")).To(BeEmpty())
	})
})
