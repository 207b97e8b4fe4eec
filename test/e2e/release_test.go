//go:build e2e

package e2e_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
)

// release is a version of the operator.
type release struct {
	version string
	// dir is its source, in which generating changes nothing of the repository's.
	dir string
}

// unpack takes the source that a shell command writes as a tar archive.
func unpack(version, archive string) release {
	GinkgoHelper()
	r := release{version, GinkgoT().TempDir()}
	// The tools are borrowed, and dated so that make does not build them again.
	must(try("", "bash", "-euo", "pipefail", "-c", archive+` | tar -x -C "$0"
		mkdir "$0/bin" && ln -s "$PWD"/bin/{controller-gen,kustomize,operator-sdk,opm} "$0/bin"
		touch -t 200001010000 "$0"/hack/tools/*/go.mod`, r.dir))
	return r
}

// publish pushes the operator's image, which must exist, and a bundle for it.
func (r release) publish() {
	GinkgoHelper()
	// The committed manifests are known to be current, and take long to generate.
	must(r.make("--old-file=manifests", "docker-push", "bundle", "bundle-build", "bundle-push"))
}

const workingTree = "git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T -"

func (r release) make(args ...string) (string, error) {
	By(fmt.Sprintf("make %s (%s)", strings.Join(args, " "), r.version))
	return tryMake(append([]string{"--no-print-directory", "-C", r.dir, "VERSION=" + r.version, "IMAGE_TAG_BASE=" + imageBase}, args...)...)
}

func (r release) csv() string     { return "atom-operator.v" + r.version }
func (r release) image() string   { return imageBase + ":v" + r.version }
func (r release) bundle() string  { return imageBase + "-bundle:v" + r.version }
func (r release) catalog() string { return imageBase + "-catalog:v" + r.version }

func currentVersion() string {
	GinkgoHelper()
	return must(try("", "sed", "-n", "s/^VERSION ?= //p", "Makefile"))
}
