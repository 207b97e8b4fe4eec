package main

import (
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
)

func TestEveryCommandHasAnExampleOfItself(t *testing.T) {
	g := NewWithT(t)
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		g.Expect(cmd.Example).To(ContainSubstring(cmd.CommandPath()))
		for _, verb := range cmd.Commands() {
			check(verb)
		}
	}
	check(newRoot(&cli{kube: genericclioptions.NewConfigFlags(true)}))
}

func TestThePluginAndTheManagerDoNotLinkEachOther(t *testing.T) {
	const module = "github.com/atom-operator/atom-operator"
	g := NewWithT(t)
	linkedBy := func(program string) []string {
		packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", program).Output()
		g.Expect(err).NotTo(HaveOccurred())
		return strings.Fields(string(packages))
	}
	g.Expect(linkedBy(module)).NotTo(ContainElement(Or(
		HavePrefix(module+"/cmd/"), HavePrefix("k8s.io/kubectl/pkg/cmd"), Equal("k8s.io/cli-runtime/pkg/genericclioptions"),
	)))
	g.Expect(linkedBy(module + "/cmd/kubectl-atom")).NotTo(ContainElement(BeElementOf(module+"/controllers", module+"/controllers/atom")))
}
