//go:build e2e

package e2e_test

import (
	"debug/buildinfo"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// distFiles is a directory that holds what `make dist` wrote, and nothing of the source.
type distFiles string

func (d distFiles) path(name string) string { return filepath.Join(string(d), name) }

func (d distFiles) read(name string) string { return must(try("", "cat", d.path(name))) }

// run runs commands there, as they would be typed.
func (d distFiles) run(commands ...string) string {
	GinkgoHelper()
	return must(try("", "bash", "-euo", "pipefail", "-c", `cd "$0"`+"\n"+strings.Join(commands, "\n"), string(d)))
}

// instructions returns the blocks of commands at the head of install.yaml.
func (d distFiles) instructions() (install, check, remove string) {
	GinkgoHelper()
	head, _, _ := strings.Cut(d.read("install.yaml"), "apiVersion:")
	blocks := regexp.MustCompile(`(?m)(^#   .*\n)+`).FindAllString(head, -1)
	Expect(blocks).To(HaveLen(3))
	uncomment := strings.NewReplacer("#   ", "").Replace
	return uncomment(blocks[0]), uncomment(blocks[1]), uncomment(blocks[2])
}

func (d distFiles) install() string {
	GinkgoHelper()
	install, _, _ := d.instructions()
	output := d.run(install)
	Eventually(poll("-n", "default", "create", "--dry-run=server", "-f", "config/samples/apps_v1_atom.yaml")).Should(ContainSubstring("created"))
	return output
}

func (d distFiles) deleteAll() {
	d.run("kubectl delete --ignore-not-found --timeout=3m -f install.yaml")
}

// krewInstall installs the plugin as krew would on a platform, and returns krew's root.
func (d distFiles) krewInstall(system, arch string) string {
	GinkgoHelper()
	root := GinkgoT().TempDir()
	must(try("", "env", "KREW_NO_UPGRADE_CHECK=1", "KREW_ROOT="+root, "KREW_OS="+system, "KREW_ARCH="+arch,
		"bin/krew", "install", "--manifest="+d.path("atom.yaml")))
	return root
}

func distReadmeApp() string {
	GinkgoHelper()
	_, rest, found := strings.Cut(must(try("", "cat", "README.md")), "```yaml\n")
	Expect(found).To(BeTrue())
	app, _, _ := strings.Cut(rest, "```")
	return app
}

var _ = Describe("make dist", Ordered, Label("integration", "dist"), func() {
	var files distFiles

	BeforeAll(func() {
		files = distFiles(GinkgoT().TempDir())
		site := httptest.NewServer(http.StripPrefix("/downloads", http.FileServer(http.Dir(files))))
		DeferCleanup(site.Close)
		must(current.make("dist", "DIST_URL="+site.URL+"/downloads"))
		Expect(os.CopyFS(string(files), os.DirFS(filepath.Join(current.dir, "dist")))).To(Succeed())
	})

	It("has a checksum of every file", func() {
		checked := files.run("shasum -a 256 --check checksums.txt")
		Expect(strings.Split(checked, "\n")).To(ConsistOf(strings.Split(files.run(`ls | sed '/^checksums.txt$/d; s/$/: OK/'`), "\n")))
	})

	DescribeTable("has an archive that krew installs", func(system, arch, name string) {
		installed := filepath.Join(files.krewInstall(system, arch), "store", "atom", "v"+current.version)
		must(try("", "cmp", "LICENSE", filepath.Join(installed, "LICENSE")))
		info, err := buildinfo.ReadFile(filepath.Join(installed, name))
		Expect(err).NotTo(HaveOccurred())
		Expect(info.Settings).To(ContainElements(debug.BuildSetting{Key: "GOOS", Value: system}, debug.BuildSetting{Key: "GOARCH", Value: arch}))
	},
		Entry(nil, "linux", "amd64", "kubectl-atom"),
		Entry(nil, "linux", "arm64", "kubectl-atom"),
		Entry(nil, "darwin", "amd64", "kubectl-atom"),
		Entry(nil, "darwin", "arm64", "kubectl-atom"),
		Entry(nil, "windows", "amd64", "kubectl-atom.exe"),
	)

	It("writes the same archives from another copy of the source", func() {
		must(next.make("dist", "VERSION="+current.version, "PLUGIN_PLATFORMS=linux/amd64,windows/amd64"))
		again := distFiles(filepath.Join(next.dir, "dist")).run("grep kubectl-atom checksums.txt")
		Expect(strings.Split(files.read("checksums.txt"), "\n")).To(ContainElements(strings.Split(again, "\n")))
	})

	It("upgrades the last release without an outage", func() {
		DeferCleanup(files.deleteAll)
		namespace := newNamespace("e2e-dist-upgrade")
		previous.deploy()
		startClient(namespace)
		runNginx(namespace)
		atoms := populate(namespace, 8)
		upgradeUnderLoad(namespace, current.image, func() {
			Expect(files.install()).NotTo(ContainSubstring("Warning"))
			awaitServing(current)
		})
		atoms.checkMigrated()
		Expect(loggedErrors()).To(BeEmpty())
	})

	Context("on a cluster", func() {
		var app scope

		BeforeAll(func() {
			current.image()
			DeferCleanup(files.deleteAll)
			app = scope{newNamespace("e2e-dist")}
		})

		It("installs with one kubectl apply, and runs the README's first app", func() {
			Expect(files.install()).NotTo(ContainSubstring("Warning"))
			apply(app.namespace, distReadmeApp())
			app.waitUntilReady("atom/shop")
			startClient(app.namespace)
			Eventually(fetch(app.namespace, "http://shop")).Should(ContainSubstring("Welcome to nginx!"))
		})

		It("can be applied again, which restarts nothing and keeps the webhooks' CA", func() {
			state := poll("-n", system, "get", "deployments,crds,mutatingwebhookconfigurations,validatingwebhookconfigurations",
				"-l", "app.kubernetes.io/name=atom-operator", "-o=jsonpath={.items[*].metadata.generation} {..caBundle}")
			before := must(state())
			Expect(before).To(ContainSubstring(base64.StdEncoding.EncodeToString([]byte("-----BEGIN CERT"))))
			Expect(files.install()).NotTo(ContainSubstring("Warning"))
			Expect(state()).To(Equal(before))
		})

		It("has a plugin that works, unpacked by hand or by krew", func() {
			unpacked := GinkgoT().TempDir()
			files.run("tar -xzf kubectl-atom_v" + current.version + "_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz -C " + unpacked)
			for _, bin := range []string{unpacked, filepath.Join(files.krewInstall(runtime.GOOS, runtime.GOARCH), "bin")} {
				Expect(files.run("PATH="+bin+":$PATH", "kubectl atom version", "kubectl atom status shop -n "+app.namespace)).To(And(
					HavePrefix("Plugin Version: %[1]s\nOperator Version: %[1]s\n", current.version), MatchRegexp(`State: +Ready`)))
			}
		})

		It("leaves only the CRDs and the apps when removed as its head says, and finds them again", func() {
			whole := app.poll("get", "atom/shop", "deployment/shop", "-o=jsonpath={.items[*].metadata.uid} {.items[0].spec}")
			before := must(whole())
			_, check, remove := files.instructions()
			Expect(files.run(check)).To(Equal(`["v2"]`))
			files.run(remove)
			Expect(strings.Fields(files.run("kubectl get --ignore-not-found -o name -f install.yaml"))).To(HaveEach(HavePrefix("customresourcedefinition.")))
			Expect(app.kubectl("get", "atoms.v1.apps.atom")).To(ContainSubstring("shop"))
			Expect(fetch(app.namespace, "http://shop")()).To(ContainSubstring("Welcome to nginx!"))

			files.install()
			Expect(whole()).To(Equal(before))
			Expect(kubectl("get", "crd/atoms.apps.atom", "-o=jsonpath={.spec.conversion.strategy}")).To(Equal("Webhook"))
		})
	})
})
