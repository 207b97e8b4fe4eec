//go:build e2e

package e2e_test

import (
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("A release for two platforms, by digest", Ordered, Label("integration", "digests"), func() {
	var (
		source                 release
		image, bundle, catalog string
	)
	build := func(targets ...string) (string, error) {
		return source.make(append(targets, "--old-file=manifests", "USE_IMAGE_DIGESTS=true", "IMG="+image, "BUNDLE_IMG="+bundle, "CATALOG_IMG="+catalog)...)
	}
	pinned := func(name string) string { return must(try("", "bin/crane", "digest", "--full-ref", name)) }
	// imagesIn finds each mention of one of this run's images.
	imagesIn := func(file string) []string {
		return regexp.MustCompile(regexp.QuoteMeta(imageBase)+`[^\s"']*`).FindAllString(must(try("", "cat", filepath.Join(source.dir, file))), -1)
	}

	BeforeAll(func() {
		// A copy and tags of its own, since other specs use the release by its tags.
		source = unpack(current.version, workingTree)
		Expect(os.Symlink(filepath.Join(localcluster.RepoRoot(), "bin", "crane"), filepath.Join(source.dir, "bin", "crane"))).To(Succeed())
		image, bundle, catalog = imageBase+":digests", imageBase+"-bundle:digests", imageBase+"-catalog:digests"
	})

	It("refuses an image that is not pushed, and leaves the bundle alone", func() {
		Expect(build("bundle")).Error().To(harness.FailWith(image, "Is it pushed?"))
		must(try("", "diff", "-r", "bundle", filepath.Join(source.dir, "bundle")))
	})

	It("pushes one image with a program for each platform", func() {
		must(build("docker-buildx"))
		for arch, machine := range map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64} {
			dir := GinkgoT().TempDir()
			must(try("", "bash", "-euo", "pipefail", "-c", `bin/crane export --platform "linux/$0" "$1" - | tar -x -C "$2" manager`, arch, image, dir))
			program, err := elf.Open(filepath.Join(dir, "manager"))
			Expect(err).NotTo(HaveOccurred())
			DeferCleanup(program.Close)
			Expect(program.Machine).To(Equal(machine))
		}
	})

	It("names it only by digest in the bundle, which then says that it runs disconnected", func() {
		must(build("bundle", "bundle-build", "bundle-push"))
		const csv = "bundle/manifests/atom-operator.clusterserviceversion.yaml"
		Expect(imagesIn(csv)).To(Equal(slices.Repeat([]string{pinned(image)}, 4)), "containerImage, RELATED_IMAGE_MANAGER, the Deployment and relatedImages")
		Expect(try("", "cat", filepath.Join(source.dir, csv))).To(ContainSubstring(`disconnected: "true"`))
	})

	It("names every bundle by digest in the catalog, and warns of the tags in earlier ones", func() {
		expected := []string{pinned(image), pinned(bundle)}
		for _, earlier := range released {
			expected = append(expected, pinned(earlier.bundle()), earlier.image())
		}
		Expect(build("catalog-buildx")).To(MatchRegexp(`(?s)Warning: bundles name these images by tag.*\n%s\n`, regexp.QuoteMeta(previous.image())))
		Expect(imagesIn("bin/catalog/catalog/catalog.yaml")).To(And(ContainElements(expected), HaveEach(BeElementOf(expected))))
		for _, arch := range []string{"amd64", "arm64"} {
			Expect(try("", "bin/crane", "config", "--platform=linux/"+arch, catalog)).To(ContainSubstring(`"architecture":%q`, arch))
		}
	})

	It("runs from an install.yaml that names the digest", func() {
		must(build("dist", "PLUGIN_PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH))
		files := distFiles(filepath.Join(source.dir, "dist"))
		DeferCleanup(files.deleteAll)
		files.install()
		Expect(kubectl("-n", system, "get", "deployments", "-o=jsonpath={..image}")).To(Equal(pinned(image)))
	})
})
