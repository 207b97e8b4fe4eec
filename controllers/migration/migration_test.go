package migration_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/controllers/migration"
	"github.com/atom-operator/atom-operator/hack/localcluster"
	"github.com/atom-operator/atom-operator/test/harness"
)

func TestMigration(t *testing.T) { harness.RunSuite(t, "Migration") }

const count = 12

var (
	ctx = context.Background()
	env *harness.Env

	crd       = &apiextensionsv1.CustomResourceDefinition{ObjectMeta: harness.Named("", "atoms.apps.atom")}
	namespace string
)

var _ = BeforeSuite(func() {
	env = harness.Start(ctx, "config/default", true)
	env.RunOperator(ctx)
	namespace = env.NewNamespace(ctx)
})

// operatorWith returns options for an operator that watches another namespace
// than the Atoms', and whose limit they are over.
func operatorWith(rate int, delay time.Duration) func(*controllers.Options) {
	return func(o *controllers.Options) {
		o.WatchNamespaces, o.MaxReplicas, o.MigrationRate, o.MigrationDelay = []string{"default"}, 1, rate, delay
	}
}

func setStorage(version string) {
	GinkgoHelper()
	harness.Edit(crd, func() {
		for i := range crd.Spec.Versions {
			crd.Spec.Versions[i].Storage = crd.Spec.Versions[i].Name == version
		}
	})
}

func storedVersions() ([]string, error) {
	_, err := harness.Refresh(crd)()
	return crd.Status.StoredVersions, err
}

func awaitStoredVersion(version string) {
	GinkgoHelper()
	// The CRD is large, and reading it often would slow the migration down.
	Eventually(storedVersions).WithPolling(400 * time.Millisecond).Should(Equal([]string{version}))
}

func inEtcd() (map[string]int, error) {
	return localcluster.StoredAs(ctx, env.Cluster.EtcdURL, "apps.atom/atoms")
}

func atomNamed(i int) *v2.Atom {
	return &v2.Atom{ObjectMeta: harness.Named(namespace, fmt.Sprintf("atom-%02d", i))}
}

// runMigrator runs one for any CRD and version, until the returned function is called.
func runMigrator(restConfig *rest.Config, options migration.Options) (stop func()) {
	GinkgoHelper()
	mgr, err := ctrl.NewManager(restConfig, ctrl.Options{
		Scheme:     env.Scheme(),
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: new(true)},
		Cache:      cache.Options{ByObject: map[client.Object]cache.ByObject{crd: migration.CacheOptions(options.CRD)}},
	})
	Expect(err).NotTo(HaveOccurred())
	options.Workers, options.Delay = 2, time.Second
	Expect(migration.SetupController(mgr, options)).To(Succeed())
	running, cancel := context.WithCancel(ctx)
	done := make(chan error)
	go func() { done <- mgr.Start(running) }()
	return func() {
		cancel()
		Eventually(done).Should(Receive(Succeed()))
	}
}

// backToV1 leaves the Atoms as release 0.1.0 did, by migrating the other way.
func backToV1() {
	GinkgoHelper()
	setStorage("v1")
	defer runMigrator(env.OperatorConfig, migration.Options{CRD: crd.Name, Version: "v1", NeedsWebhook: true})()
	awaitStoredVersion("v1")
	Expect(inEtcd()).To(Equal(map[string]int{"apps.atom/v1": count}))
}

func awaitV2(want int) {
	GinkgoHelper()
	awaitStoredVersion("v2")
	Expect(inEtcd()).To(Equal(map[string]int{"apps.atom/v2": want}))
}

func asRead() string {
	GinkgoHelper()
	output, err := env.Kubectl(ctx, namespace, "get", "atoms.v1.apps.atom,atoms.v2.apps.atom",
		"-o=jsonpath={.items[*]['spec','status']} {.items[*].metadata['uid','generation','annotations','managedFields']}")
	Expect(output, err).To(ContainSubstring("1000m"))
	return output
}

var _ = Describe("The operator's migration", Ordered, func() {
	BeforeAll(func() {
		env.RunOperator(ctx, func(o *controllers.Options) { o.WatchNamespaces = []string{"default"} })
		var manifests []string
		for i := range count {
			manifests = append(manifests, fmt.Sprintf(`{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: %s}, spec: {upgradeable: true,
				deployment: {replicas: 2, template: {spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 1000m}}}]}}}}}`, atomNamed(i).Name))
		}
		Expect(env.Pipe(ctx, namespace, "---\n"+strings.Join(manifests, "\n---\n"), "apply")).Error().NotTo(HaveOccurred())
	})

	BeforeEach(backToV1)

	It("rewrites every Atom unchanged, after a delay, and then costs nothing", func() {
		before := asRead()
		env.RunOperator(ctx, operatorWith(0, time.Second))
		writes, resume := env.Writes("/apis/apps.atom/"), env.StopClock()
		setStorage("v2")
		Consistently(writes, time.Second).Should(BeEmpty())
		resume()
		awaitV2(count)
		Expect(asRead()).To(Equal(before))
		Eventually(env.Events(ctx, "default")).Should(ContainElement("Migrated: Migrated atoms.apps.atom to v2: 12 rewritten"))

		writes = env.Writes("")
		env.RunOperator(ctx, operatorWith(0, 0))
		Consistently(writes, time.Second).Should(BeEmpty())
	})

	It("finishes after being stopped halfway", func() {
		env.RunOperator(ctx, operatorWith(0, time.Second))
		lift := env.RefuseWrites(atomNamed(count - 1).Name)
		setStorage("v2")
		Eventually(inEtcd).Should(HaveKey("apps.atom/v2"))
		env.StopOperator()
		lift()
		Expect(inEtcd()).To(HaveKey("apps.atom/v1"))
		Expect(storedVersions()).To(ConsistOf("v1", "v2"))

		env.RunOperator(ctx, operatorWith(0, 0))
		awaitV2(count)
	})

	It("names an Atom that it cannot rewrite, trims nothing, and keeps trying", func() {
		lift := env.Forbid(ctx, "apps.atom", "atoms/status", "atom-03", func() error {
			return env.Status().Patch(ctx, atomNamed(3), client.RawPatch(types.MergePatchType, []byte("{}")), client.DryRunAll)
		})
		env.RunOperator(ctx, operatorWith(0, time.Second))
		setStorage("v2")
		Eventually(env.Events(ctx, "default")).Should(ContainElement(MatchRegexp("MigrationFailing: .*11 rewritten, 1 to go; cannot rewrite %s/atom-03", namespace)))
		Expect(storedVersions()).To(ConsistOf("v1", "v2"))
		lift()
		awaitV2(count)
	})

	It("is not stopped by edits, deletes or an expired list", func() {
		env.RunOperator(ctx, operatorWith(2, time.Second))
		expired := env.ExpireNextListToken()
		setStorage("v2")
		Eventually(inEtcd).Should(HaveKey("apps.atom/v2"))
		edited := atomNamed(count - 1)
		harness.Edit(edited, func() { edited.Spec.Upgradeable = false })
		Expect(env.Delete(ctx, atomNamed(3))).To(Succeed())
		awaitV2(count - 1)
		Expect(expired).To(BeClosed())
		Expect(harness.Refresh(edited)()).To(HaveField("Spec.Upgradeable", false))
	})
})

var _ = It("The migrator serves any CRD", func() {
	widgets := func(storage string) string {
		return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
			spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets}, versions: [
				{name: v1, served: true, storage: %t, schema: {openAPIV3Schema: {type: object}}},
				{name: v2, served: true, storage: %t, schema: {openAPIV3Schema: {type: object}}}]}}`, storage == "v1", storage == "v2")
	}
	Expect(env.Pipe(ctx, "", "---\n"+widgets("v1"), "apply")).Error().NotTo(HaveOccurred())
	Eventually(func() (string, error) {
		return env.Pipe(ctx, "", "{apiVersion: example.com/v1, kind: Widget, metadata: {name: one}}", "create")
	}).Should(ContainSubstring("created"))
	Expect(env.Pipe(ctx, "", "---\n"+widgets("v2"), "apply")).Error().NotTo(HaveOccurred())

	defer runMigrator(env.Cluster.Config, migration.Options{CRD: "widgets.example.com", Version: "v2"})()
	Eventually(harness.Refresh(&apiextensionsv1.CustomResourceDefinition{ObjectMeta: harness.Named("", "widgets.example.com")})).
		Should(HaveField("Status.StoredVersions", Equal([]string{"v2"})))
	Expect(localcluster.StoredAs(ctx, env.Cluster.EtcdURL, "example.com/widgets")).To(Equal(map[string]int{"example.com/v2": 1}))
})
