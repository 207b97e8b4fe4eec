//go:build e2e

package e2e_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	"k8s.io/apimachinery/pkg/util/sets"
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

// done has the steps that once has taken.
var done = sets.New[string]()

// once spares a run of a few specs the images that only others need.
func (r release) once(name string, step func()) {
	GinkgoHelper()
	if key := r.version + " " + name; !done.Has(key) {
		step()
		done.Insert(key)
	}
}

// image pushes the operator's image when it is first asked for. So do bundle and catalog.
func (r release) image() string {
	GinkgoHelper()
	name := imageBase + ":v" + r.version
	r.once("image", func() {
		if r == next {
			must(try("", cmp.Or(os.Getenv("CONTAINER_TOOL"), "docker"), "tag", current.image(), name))
		} else {
			must(r.make("docker-build"))
		}
		must(r.make("docker-push"))
	})
	return name
}

func (r release) bundle() string {
	GinkgoHelper()
	r.once("bundle", func() {
		r.image()
		// The committed manifests are known to be current, and take long to generate.
		must(r.make("--old-file=manifests", "bundle", "bundle-build", "bundle-push"))
	})
	return imageBase + "-bundle:v" + r.version
}

// catalog holds the release and all before it.
func (r release) catalog() string {
	GinkgoHelper()
	r.once("catalog", func() {
		all := slices.Concat(released, []release{current, next})
		for _, included := range all[:slices.Index(all, r)+1] {
			included.bundle()
		}
		must(r.make("catalog-build", "catalog-push"))
	})
	return imageBase + "-catalog:v" + r.version
}

// deploy runs `make deploy`, and returns what that printed.
func (r release) deploy(args ...string) string {
	GinkgoHelper()
	return must(r.make(append([]string{"deploy", "IMG=" + r.image()}, args...)...))
}

const workingTree = "git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T -"

func (r release) make(args ...string) (string, error) {
	By(fmt.Sprintf("make %s (%s)", strings.Join(args, " "), r.version))
	return tryMake(append([]string{"--no-print-directory", "-C", r.dir, "VERSION=" + r.version, "IMAGE_TAG_BASE=" + imageBase}, args...)...)
}

func (r release) csv() string { return "atom-operator.v" + r.version }

func currentVersion() string {
	GinkgoHelper()
	return must(try("", "sed", "-n", "s/^VERSION ?= //p", "Makefile"))
}
