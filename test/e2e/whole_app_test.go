//go:build e2e

package e2e_test

import (
	"crypto/rand"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const (
	wholeAppSample = "config/samples/whole-app"
	// nginxConfig answers every request with its %s.
	nginxConfig = `daemon off; pid /tmp/nginx.pid; events {} http { server { listen 8080; return 200 %s; } }`
)

// wholeApp is the whole-app sample, which runs beside a client.
type wholeApp struct{ scope }

// patch applies a JSON patch, written in YAML, to an Atom.
func (a wholeApp) patch(atom, format string, args ...any) {
	GinkgoHelper()
	a.kubectl("patch", "atom", atom, "--type=json", "--patch="+strings.ReplaceAll(fmt.Sprintf(format, args...), "\t", " "))
}

func (a wholeApp) awaitReady() {
	GinkgoHelper()
	a.waitUntilReady("atom/notes", "atom/notes-store")
}

// addVolume stands in for a provisioner, until the calling node's scope ends. The volume keeps its pods on one node, so they can share it.
func (a wholeApp) addVolume() {
	GinkgoHelper()
	const path = "/tmp/atom-e2e-notes"
	node := a.kubectl("get", "pod/client", "-o=jsonpath={.spec.nodeName}")
	// Unlike a hostPath, a local volume is given to the pod's fsGroup. But its directory must exist.
	apply(a.namespace, fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: mkdir}, spec: {
		nodeName: %q, restartPolicy: Never, volumes: [{name: v, hostPath: {path: %s, type: DirectoryOrCreate}}],
		containers: [{name: mkdir, image: "busybox:1.36.0", command: ["true"], volumeMounts: [{name: v, mountPath: /v}]}]}}`, node, path))
	apply(a.namespace, fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: e2e-notes}, spec: {
		capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], claimRef: {namespace: %s, name: notes-data}, local: {path: %s},
		nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%q]}]}]}}}}`,
		a.namespace, path, kubectl("get", "node", node, `-o=jsonpath={.metadata.labels.kubernetes\.io/hostname}`)))
	DeferCleanup(func() {
		a.kubectl("delete", "--ignore-not-found", "pod/mkdir", "pvc/notes-data", "pv/e2e-notes", "--timeout=2m")
	})
}

// start runs the sample, until the calling node's scope ends.
func (a wholeApp) start() {
	GinkgoHelper()
	DeferCleanup(func() { a.kubectl("delete", "--ignore-not-found", "atom/notes", "atom/notes-store") })
	Expect(applyUnderRandomUID(a.namespace, wholeAppSample)).NotTo(ContainSubstring("Warning"))
	a.awaitReady()
	Eventually(fetch(a.namespace, a.url("notes"))).Should(ContainSubstring("Welcome to nginx!"))
	Expect(a.kubectl("get", "atom/notes-store", "-o=jsonpath={.status.volumeClaims[*]['name','phase']}")).To(Equal("notes-data Bound"))
}

// reconfigure gives the app what the later steps need, and starts the wait for the CronJob's first run.
func (a wholeApp) reconfigure() {
	GinkgoHelper()
	a.patch("notes", `[
		{op: add, path: /spec/cronJobs/0/schedule, value: "* * * * *"},
		{op: add, path: /spec/configMaps/-, value: {name: notes-nginx, data: {nginx.conf: %q}}},
		{op: add, path: /spec/deployment/template/spec/volumes, value: [{name: config, configMap: {name: notes-nginx}}]},
		{op: add, path: /spec/deployment/template/spec/containers/0/volumeMounts, value: [{name: config, mountPath: /config}]},
		{op: add, path: /spec/deployment/template/spec/containers/0/command, value: [nginx, -c, /config/nginx.conf]}]`,
		fmt.Sprintf(nginxConfig, "configured"))
	// A StatefulSet stops a good pod to try a new one, and that pod must outlast its place in the Service.
	a.patch("notes-store", `[
		{op: add, path: /spec/service, value: {ports: [{port: 80, targetPort: http}]}},
		{op: add, path: /spec/statefulSet/template/spec/containers/0/lifecycle, value: {preStop: {sleep: {seconds: 5}}}}]`)
	a.awaitReady()
	Eventually(fetch(a.namespace, a.url("notes"))).Should(Equal("configured"))
}

func (a wholeApp) scaleStore() {
	GinkgoHelper()
	a.kubectl("scale", "atom/notes-store", "--replicas=2")
	Eventually(a.poll("get", "at", "notes-store")).Should(MatchRegexp(`2/2 +nginx-unprivileged:1.27 .* Ready`))
	Expect(a.kubectl("get", "statefulset/notes-store", "-o=jsonpath={.status.readyReplicas}")).To(Equal("2"))
	Eventually(fetch(a.namespace, "http://notes-store-1.notes-store-headless:8080")).Should(ContainSubstring("Welcome to nginx!"))
}

// rollBack breaks both Atoms at once, so that their deadlines pass together.
func (a wholeApp) rollBack() {
	GinkgoHelper()
	whileServing(a.namespace, map[string]string{a.url("notes"): "configured", a.url("notes-store"): "Welcome to nginx!"}, func() {
		a.patch("notes", `[
			{op: add, path: /spec/deployment/progressDeadlineSeconds, value: 30},
			{op: add, path: /spec/configMaps/0/data/COLOUR, value: red},
			{op: add, path: /spec/configMaps/1/data/nginx.conf, value: nonsense}]`)
		a.patch("notes-store", `[
			{op: add, path: /spec/statefulSet/progressDeadlineSeconds, value: 30},
			{op: add, path: /spec/statefulSet/template/spec/containers/0/image, value: %q}]`, registry+"/no-such-image:1")
		for _, atom := range []string{"notes", "notes-store"} {
			Eventually(a.poll("get", "at", atom)).Should(MatchRegexp(`2/2 +nginx-unprivileged:1.27 .* RolledBack`))
		}
	})
	GinkgoWriter.Println(a.kubectl("get", "at", "notes", "notes-store", "-o=wide"))

	Expect(a.kubectl("get", "atom/notes-store", "-o=jsonpath={.status.rollback.cause}")).To(HavePrefix("ImagePullBackOff"))
	Expect(a.kubectl("get", "pods", "notes-store-0", "notes-store-1", "-o=jsonpath={.items[*].spec.containers[0].image}")).
		To(Equal(sampleImage + ":1.27 " + sampleImage + ":1.27"))

	Expect(a.kubectl("get", "atom/notes", "-o=jsonpath={.status.rollback.changedConfig}")).To(ContainSubstring("notes-nginx"))
	Expect(a.kubectl("get", "configmap/notes-settings", "-o=jsonpath={.data.COLOUR}")).To(Equal("blue"))
	Expect(a.kubectl("get", "configmap/notes-nginx", `-o=jsonpath={.data.nginx\.conf}`)).To(Equal(fmt.Sprintf(nginxConfig, "configured")))
	// The pods that served throughout read their config before it changed, so only new ones prove anything.
	a.kubectl("delete", "pods", "-l", a.kubectl("get", "atom/notes", "-o=jsonpath={.status.selector}"))
	Eventually(fetch(a.namespace, a.url("notes"))).Should(Equal("configured"))
	Expect(a.kubectl("exec", "deployment/notes", "--", "sh", "-c", "echo $COLOUR")).To(Equal("blue"))
}

// checkCronJob comes after rollBack, so the spec's colour is red and the running one blue.
func (a wholeApp) checkCronJob() {
	GinkgoHelper()
	Eventually(a.poll("get", "atom/notes", "-o=jsonpath={.status.cronJobs[*]['name','lastResult']}")).Should(Equal("notes-report Succeeded"))
	// The scheduled run may have come before the rollback.
	a.kubectl("create", "job", "notes-now", "--from=cronjob/notes-report")
	a.kubectl("wait", "--for=condition=Complete", "job/notes-now", "--timeout=2m")
	Expect(a.kubectl("logs", "job/notes-now")).To(Equal("the colour is blue"))
}

func (a wholeApp) remakeStore() {
	GinkgoHelper()
	// The node's directory may hold what an interrupted run left.
	note := rand.Text()
	a.kubectl("exec", "notes-store-0", "--", "sh", "-c", "echo "+note+" >/data/note")
	claim := a.poll("get", "pvc/notes-data", "-o=jsonpath={.metadata.uid} {.metadata.deletionTimestamp}")
	before := must(claim())

	a.kubectl("delete", "atom/notes-store", "--cascade=foreground", "--timeout=2m")
	a.kubectl("wait", "--for=delete", "pod/notes-store-0", "pod/notes-store-1", "--timeout=2m")
	Expect(claim()).To(Equal(before))

	applyUnderRandomUID(a.namespace, wholeAppSample)
	a.waitUntilReady("atom/notes-store")
	Expect(a.kubectl("exec", "notes-store-0", "--", "sh", "-c", "cat /data/note && rm /data/note")).To(Equal(note))
}
