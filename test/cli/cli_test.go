// Package cli_test runs the operator in the other ways that a user can: as a binary, and on namespaced Roles.
package cli_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"github.com/atom-operator/atom-operator/test/harness"
)

func TestCLI(t *testing.T) { harness.RunSuite(t, "Command line") }

var binary string

var _ = BeforeSuite(func() {
	var err error
	binary, err = gexec.Build("github.com/atom-operator/atom-operator", "-ldflags=-s -X main.version=1.2.3")
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(gexec.CleanupBuildArtifacts)
})

// start runs the binary with only the given environment, so it finds no cluster by itself.
func start(ctx context.Context, environment []string, args ...string) *gexec.Session {
	GinkgoHelper()
	command := exec.CommandContext(ctx, binary, args...)
	command.Env = append([]string{"KUBECONFIG=" + os.DevNull}, environment...)
	session, err := gexec.Start(command, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	return session
}

var _ = Describe("The operator", func() {
	It("prints its version", func(ctx context.Context) {
		Expect(start(ctx, nil, "--version").Wait()).To(And(gexec.Exit(0), gbytes.Say(`^atom-operator 1\.2\.3\n$`)))
	})

	It("lets a flag override the environment", func(ctx context.Context) {
		Expect(start(ctx, []string{"ATOM_MAX_REPLICAS=0"}, "--max-replicas=3", "--version").Wait()).To(gexec.Exit(0))
	})

	DescribeTable("answers a bad option with one line", func(ctx context.Context, option, want string) {
		environment, args := []string{option}, []string(nil)
		if strings.HasPrefix(option, "-") {
			environment, args = nil, strings.Fields(option)
		}
		session := start(ctx, environment, args...).Wait()
		Expect(session).To(gexec.Exit(2))
		Expect(strings.Split(string(session.Err.Contents()), "\n")).To(HaveExactElements(ContainSubstring(want), BeEmpty()))
	},
		Entry(nil, "--nope", "-nope"),
		Entry(nil, "--max-replicas=many", "max-replicas"),
		Entry(nil, "--max-replicas=-1", "--max-replicas must be from 1"),
		Entry(nil, "--max-concurrent-reconciles=0", "--max-concurrent-reconciles"),
		Entry(nil, "--metrics-addr=8080", "--metrics-bind-address"),
		Entry(nil, "--watch-namespaces=a,B_", `"B_"`),
		Entry(nil, "--leader-elect false", `unexpected argument "false"`),
		Entry(nil, "--memory-limit=lots", "memory-limit"),
		Entry(nil, "--pprof-bind-address=6060", "--pprof-bind-address"),
		Entry(nil, "--earlier-pods=a=b=c", "--earlier-pods"),
		Entry(nil, "--zap-log-level=loud", "zap-log-level"),
		Entry(nil, "--controllers=atom,nope", "one or more of atom, noderequest, podlabeler"),
		Entry(nil, "WATCH_NAMESPACE=a/b", "WATCH_NAMESPACE"),
		Entry(nil, "ENABLE_WEBHOOKS=nope", "ENABLE_WEBHOOKS"),
	)
})
