package main

import (
	"context"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

func TestPlugin(t *testing.T) { harness.RunSuite(t, "kubectl atom") }

// user has the built-in role "edit" in each spec's namespace, and no other right.
const user = "dev"

var (
	ctx       = context.Background()
	env       *harness.Env
	namespace string
)

var _ = BeforeSuite(func() {
	env = harness.StartWith(ctx, localcluster.Options{SimulatedNodes: 1}, "config/default", true)
	env.RunOperator(ctx)
})

var _ = BeforeEach(func() {
	namespace = env.NewNamespace(ctx)
	env.Grant(ctx, namespace, user, "edit", "patch", "atoms")
})

// result is what a run of the plugin left.
type result struct {
	Code           int
	Stdout, Stderr string
}

// plugin runs a command line as the user. A later flag overrides the namespace or the user.
func plugin(args ...string) result { return pipeToPlugin("", args...) }

func pipeToPlugin(stdin string, args ...string) result {
	out, errOut := gbytes.NewBuffer(), gbytes.NewBuffer()
	code := execute(ctx, asUser(args...), genericiooptions.IOStreams{In: strings.NewReader(untab(stdin)), Out: out, ErrOut: errOut})
	return result{code, string(out.Contents()), string(errOut.Contents())}
}

func asUser(args ...string) []string {
	return append([]string{"--kubeconfig=" + env.Cluster.Kubeconfig, "--cache-dir=", "--namespace=" + namespace, "--as=" + user}, args...)
}

func untab(manifest string) string { return strings.ReplaceAll(manifest, "\t", "  ") }

// mustRun returns the stdout of a run that has to succeed.
func mustRun(args ...string) string {
	GinkgoHelper()
	ran := plugin(args...)
	Expect(ran.Code).To(BeZero(), ran.Stderr)
	return ran.Stdout
}

// failWith matches a run that printed no result, and one line that has the text.
func failWith(text string) OmegaMatcher {
	return And(HaveField("Code", int(exitError)), HaveField("Stdout", ""), HaveField("Stderr", And(MatchRegexp(`^error: .*\n$`), ContainSubstring(text))))
}

func kubectl(args ...string) string { GinkgoHelper(); return pipeToKubectl("", args...) }

func pipeToKubectl(manifest string, args ...string) string {
	GinkgoHelper()
	output, err := env.Pipe(ctx, namespace, manifest, args...)
	Expect(err).NotTo(HaveOccurred())
	return output
}

func get(objects, path string) string {
	GinkgoHelper()
	return kubectl("get", objects, "-o=jsonpath="+path)
}

// web is an Atom of that name with the given spec, in YAML's flow style.
func web(spec string) string {
	return fmt.Sprintf("apiVersion: apps.atom/v2\nkind: Atom\nmetadata: {name: web}\nspec: {%s}\n", spec)
}

// runWeb applies that Atom, and waits until it is Ready.
func runWeb(spec string) {
	GinkgoHelper()
	pipeToKubectl(web(spec), "apply")
	awaitReady()
}

// awaitReady waits for every Atom in the namespace.
func awaitReady() {
	GinkgoHelper()
	kubectl("wait", "atoms", "--all", "--for=condition=Ready", "--timeout=60s")
}
