//go:build e2e

package e2e_test

import (
	"fmt"
	"net"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
)

const blogSite site = "blog.example.com"

// blogAtom answers with its version, which it has from its config. Its check passes only if every answer is the new version's.
const blogAtom = `
apiVersion: apps.atom/v2
kind: Atom
metadata: {name: blog}
spec:
	configMaps:
		- name: blog-files
			data:
				index.html: %[1]s
				gate: until code=$(wget -qO- "http://%[2]s/$VERSION-$1" 2>/dev/null); do sleep 0.2; done; exit $code
	service: {ports: [{port: 80, targetPort: http}]}
	route: {hosts: [%[3]s], gateway: {name: %[4]q, namespace: %[5]q}}
	rollout:
		before: {command: [sh, -c, 'echo migrating to $(cat /files/index.html); sh /files/gate before']}
		canary:
			steps: [{weight: 20}, {weight: 50, pause: 1s}]
			check: {command: [sh, -ec, 'for i in $(seq 20); do test "$(wget -qO- http://$CANARY_ADDRESS)" = $VERSION; done']}
	deployment:
		replicas: 2
		template:
			spec:
				volumes: [{name: files, configMap: {name: blog-files}}]
				containers:
					- name: blog
						image: busybox:1.36.0
						command: [sh, -ec, 'trap exit TERM; sh /files/gate start; httpd -p 3000 -h /files; sleep 86400 & wait']
						env: [{name: VERSION, value: %[1]s}]
						volumeMounts: [{name: files, mountPath: /files}]
						ports: [{name: http, containerPort: 3000}]
						readinessProbe: {httpGet: {port: http}, periodSeconds: 1, timeoutSeconds: 10}
						lifecycle: {preStop: {sleep: {seconds: 5}}}`

// blog is an app with spec.rollout. Its before and its pods each wait at a gate, so
// that a spec can hold a rollout at a stage for as long as the machine needs.
type blog struct {
	scope
	// gates is the address of a server in the client's pod, which has a file for each open gate.
	gates string
	// podLog has a line for each change to a pod, so that one that came and went is not missed.
	podLog   *gexec.Session
	visitors *visitors
	// plainRoute is the HTTPRoute's spec while there is no canary.
	plainRoute string
}

// newBlog prepares for the app, which is deleted when the calling node's scope ends.
func newBlog(namespace string) *blog {
	GinkgoHelper()
	b := &blog{scope: scope{namespace}}
	startKillers(namespace)
	b.kubectl("exec", "client", "--", "httpd", "-p", "8080", "-h", "/tmp")
	b.gates = net.JoinHostPort(b.kubectl("get", "pod/client", "-o=jsonpath={.status.podIP}"), "8080")

	var err error
	b.podLog, err = gexec.Start(exec.CommandContext(ctx, "kubectl", "-n", namespace, "get", "pods", "--watch", `-o=jsonpath={.metadata.name} `+
		`{.spec.containers[0].env[?(@.name=="VERSION")].value} before={.metadata.labels.apps\.atom/before} check={.metadata.labels.apps\.atom/check}{"\n"}`),
		nil, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() {
		b.podLog.Kill()
		b.kubectl("delete", "atom/blog", "--ignore-not-found")
	})
	Eventually(b.podLog).Should(gbytes.Say("client "))
	return b
}

// apply and annotate try again, since a call may reach the webhook of an operator that was just killed.
func (b *blog) apply(version string) {
	GinkgoHelper()
	By("applying " + version)
	manifest := fmt.Sprintf(blogAtom, version, b.gates, blogSite, gateway.name, gateway.namespace)
	Eventually(func() (string, error) { return tryApply(b.namespace, manifest) }).ShouldNot(ContainSubstring("Warning"))
}

func (b *blog) annotate(key, value string) {
	GinkgoHelper()
	By("annotating with " + key)
	Eventually(b.poll("annotate", "--overwrite", "atom/blog", key+"="+value)).Should(ContainSubstring("annotated"))
}

// open lets what waits at a gate go on, or with a code other than 0, exit.
func (b *blog) open(gate string, code int) {
	GinkgoHelper()
	b.kubectl("exec", "client", "--", "sh", "-c", fmt.Sprintf("echo %d >/tmp/new && mv /tmp/new /tmp/%s", code, gate))
}

func (b *blog) shut(gate string) {
	GinkgoHelper()
	b.kubectl("exec", "client", "--", "rm", "/tmp/"+gate)
}

func (b *blog) field(path string) string {
	GinkgoHelper()
	return b.kubectl("get", "atom/blog", "-o=jsonpath="+path)
}

// stage is such as "AwaitingPromotion Canary 1/2 20%".
func (b *blog) stage() string {
	GinkgoHelper()
	return b.field(`{.status.conditions[?(@.type=="Ready")].reason} {.status.rollout.phase} {.status.rollout.step}/{.status.rollout.steps} {.status.rollout.weight}%`)
}

func (b *blog) stalledBy() string {
	GinkgoHelper()
	return b.field(`{.status.conditions[?(@.status=="True")].type}: {.status.conditions[?(@.type=="Stalled")].message}`)
}

func (b *blog) route() string {
	GinkgoHelper()
	return b.kubectl("get", "httproute/blog", "-o=jsonpath={.spec}")
}

// objects lists those of the app's that are of these kinds. It goes by name, and so does not trust the operator's labels.
func (b *blog) objects(kinds string) []string {
	GinkgoHelper()
	return regexp.MustCompile(`(?m)^.*/blog.*$`).FindAllString(b.kubectl("get", kinds, "-o=name"), -1)
}

// The kinds of pod, as podLog has them.
const (
	appPods    = "before= check="
	beforePods = "before=blog check="
	checkPods  = "before= check=blog"
)

// podsEver names the pods of a version and kind that there have ever been.
func (b *blog) podsEver(version, kind string) []string {
	GinkgoHelper()
	Expect(b.podLog).NotTo(gexec.Exit(), "the watch ended early")
	var pods []string
	for line := range strings.Lines(string(b.podLog.Out.Contents())) {
		if pod, found := strings.CutSuffix(line, " "+version+" "+kind+"\n"); found && !slices.Contains(pods, pod) {
			pods = append(pods, pod)
		}
	}
	return pods
}
