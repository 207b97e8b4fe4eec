//go:build e2e

package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
)

// talkers has more pods than kubectl follows by default.
const talkers = `
apiVersion: apps.atom/v2
kind: Atom
metadata: {name: talk}
spec:
	configMaps: [{name: talk, data: {WORD: hello}}]
	serviceMetadata: {name: talk-front}
	service: {ports: [{port: 80, targetPort: http}]}
	deployment:
		replicas: 6
		template:
			spec:
				terminationGracePeriodSeconds: 0
				containers:
					- name: main
						image: busybox:1.36.0
						command: [sh, -c, 'echo $WORD | tee /tmp/index.html; httpd -p 3000 -h /tmp; until [ -e /tmp/stop ]; do sleep 1; done; rm /tmp/stop; echo bye']
						envFrom: [{configMapRef: {name: talk}}]
						ports: [{name: http, containerPort: 3000}]
						readinessProbe: {tcpSocket: {port: http}, periodSeconds: 1}`

// plugin is the namespace in which `kubectl atom` is used, with the built-in role "edit".
type plugin string

func putPluginOnPath() {
	GinkgoHelper()
	bin := GinkgoT().TempDir()
	must(try("", "go", "build", "-o", bin, "./cmd/kubectl-atom"))
	GinkgoT().Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// install builds the plugin and runs an app for it, until the calling node's scope ends.
func (p plugin) install() {
	GinkgoHelper()
	putPluginOnPath()
	kubectl("-n", string(p), "create", "rolebinding", "dev", "--clusterrole=edit", "--user=dev")
	apply(string(p), talkers)
	DeferCleanup(func() { kubectl("-n", string(p), "delete", "atom/talk", "rolebinding/dev") })
	Expect(p.exit(0, "status", "talk", "--watch", "--timeout=2m").Out).To(gbytes.Say(`Deployment/talk +6/6 ready`))
}

func (p plugin) start(verb string, args ...string) *gexec.Session {
	GinkgoHelper()
	command := exec.CommandContext(ctx, "kubectl", append([]string{"atom", verb, "-n", string(p), "--as=dev"}, args...)...)
	command.Stdin = strings.NewReader("typed")
	session, err := gexec.Start(command, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { session.Kill() })
	return session
}

func (p plugin) exit(code int, verb string, args ...string) *gexec.Session {
	GinkgoHelper()
	session := p.start(verb, args...)
	Eventually(session).Should(gexec.Exit(code))
	return session
}

func (p plugin) execAndReadLogs() {
	GinkgoHelper()
	Expect(p.exit(0, "logs", "talk").Out).To(gbytes.Say(`^(\[pod/talk-\S+/main\] hello\n){6}$`))
	following := p.start("logs", "talk", "-f")
	Eventually(following).Should(gbytes.Say(`(.*hello\n){6}`))

	Expect(p.exit(7, "exec", "talk", "-i", "--", "sh", "-c", "cat; touch /tmp/stop; exit 7").Out).To(gbytes.Say(`^typed$`))
	Eventually(following).Should(gbytes.Say(`bye\n.*hello\n`), "the container's next run")
	previous := p.exit(0, "logs", "talk", "--previous", "--tail=1")
	Expect(previous.Out).To(gbytes.Say(`^\S+ bye\n$`))
	Expect(previous.Err).To(gbytes.Say(`^(.* has not restarted.\n){5}$`))
	Eventually(following.Interrupt()).Should(gexec.Exit(0))
}

func (p plugin) forwardPort() {
	GinkgoHelper()
	forwarding := p.start("port-forward", "talk", "--address=127.0.0.1", ":80")
	Eventually(forwarding).Should(gbytes.Say(`Forwarding from \S+ -> 3000`))
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+strings.Fields(string(forwarding.Out.Contents()))[2], nil)
	Expect(err).NotTo(HaveOccurred())
	Expect(http.DefaultClient.Do(request)).To(HaveHTTPBody("hello\n")) //nolint:bodyclose // The matcher closes it.
	Eventually(forwarding.Interrupt()).Should(gexec.Exit(0))
}

func (p plugin) runCommands() {
	GinkgoHelper()
	Expect(p.exit(3, "run", "talk", "--", "sh", "-c", "echo $WORD '$(WORD)'; exit 3").Out).To(gbytes.Say(`^hello \$\(WORD\)\n$`))
	Expect(p.exit(2, "run", "talk", "--", "no-such-program").Err).To(gbytes.Say(`cannot start: .*no-such-program`))

	kubectl("-n", string(p), "patch", "atom/talk", "--type=json",
		fmt.Sprintf(`--patch=[{op: add, path: /spec/deployment/template/spec/containers/0/image, value: "%s/no-such-image:1"}]`, registry))
	Eventually(poll("atom", "status", "talk", "-n", string(p))).Should(MatchRegexp(`new revision(?s:.*)Cause: +ImagePullBackOff`))
	Expect(p.exit(2, "run", "talk", "--", "true").Err).To(gbytes.Say(`cannot pull image`))
	Expect(kubectl("-n", string(p), "get", "jobs", "-l=apps.atom/name=talk", "-o=name")).To(BeEmpty())
}
