//go:build e2e

package e2e_test

import (
	"context"
	"os/exec"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// runDocumented runs the first commands under a heading of the manual.
func runDocumented(page, heading string) {
	GinkgoHelper()
	block := regexp.MustCompile("(?s)\n## " + heading + "\n.*?```sh\n(.*?)```").FindStringSubmatch(must(try("", "cat", page)))
	Expect(block).NotTo(BeNil())
	limited, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	shell := exec.CommandContext(limited, "sh", "-e", "-c", block[1])
	shell.Dir, shell.Stdout, shell.Stderr, shell.WaitDelay = current.dir, GinkgoWriter, GinkgoWriter, time.Second
	Expect(shell.Run()).To(Succeed())
}

// setOptionsAsDocumented needs the nginx Atom in the namespace.
func setOptionsAsDocumented(namespace string, installed release) {
	GinkgoHelper()
	withoutFailedRequest(namespace, func() {
		runDocumented("docs/operations.md", "Options")
		awaitServing(installed)
	})
	Expect(strings.Count(kubectl("-n", system, "logs", "-l", "control-plane=controller-manager", "--tail=-1"), "Read options")).To(Equal(2), "one in each pod")
	Expect(tryApply(namespace, strings.Replace(nginxAtom, "replicas: 2", "replicas: 51", 1))).Error().To(MatchError(ContainSubstring("limit of 50")))
}
