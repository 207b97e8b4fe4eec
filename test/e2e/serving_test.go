//go:build e2e

package e2e_test

import (
	"fmt"
	"os/exec"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
)

// requestLoop prints a line for each request to $1, which is "ok" if the answer has $2. It ends when its input does.
const requestLoop = `
(while :; do
	answer=$(timeout 3 wget -qO- "$1" 2>&1)
	case $answer in *"$2"*) echo ok ;; *) echo "at $(date +%T):" $answer ;; esac
	sleep 0.1
done) &
cat
kill $!`

// whileServing has the client request each URL steadily while change runs. Every answer must have the URL's text.
func whileServing(namespace string, pages map[string]string, change func()) {
	GinkgoHelper()
	var finishes []func()
	for url, text := range pages {
		Eventually(fetch(namespace, url)).Should(ContainSubstring(text))
		command := exec.CommandContext(ctx, "kubectl", "-n", namespace, "exec", "-i", "client", "--", "sh", "-c", requestLoop, "sh", url, text)
		input, err := command.StdinPipe()
		Expect(err).NotTo(HaveOccurred())
		loop, err := gexec.Start(command, nil, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(func() { _ = input.Close() })
		Eventually(loop).Should(gbytes.Say("\n"))

		finishes = append(finishes, func() {
			Expect(loop).NotTo(gexec.Exit(), "the requests ended early")
			Expect(input.Close()).To(Succeed())
			Eventually(loop).Should(gexec.Exit(0))
			results := string(loop.Out.Contents())
			AddReportEntry(fmt.Sprintf("%d requests for %q", strings.Count(results, "\n"), text))
			Expect(strings.ReplaceAll(results, "ok\n", "")).To(BeEmpty(), "requests for %q failed", text)
		})
	}
	change()
	for _, finish := range finishes {
		finish()
	}
}
