package atom_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom's claim", func() {
	// Each spec's StorageClass is named after its namespace.
	claimSpec := func(size string) string {
		return fmt.Sprintf("{storageClassName: %s, accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}", namespace, size)
	}
	withClaim := func(size string) string {
		return withContainer("") + ", volumeClaims: [{name: data, spec: " + claimSpec(size) + "}]"
	}
	addClass := func(mode string) {
		mustPipe(fmt.Sprintf("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s}, "+
			"provisioner: example.com/none, allowVolumeExpansion: true, volumeBindingMode: %s}", namespace, mode), "create")
	}
	bind := func() {
		kubectl("patch", "pvc/data", "--field-manager=binder", `-p={"spec":{"volumeName":"volume"}}`)
		kubectl("patch", "pvc/data", "--subresource=status", `-p={"status":{"phase":"Bound","capacity":{"storage":"1Gi"}}}`)
	}
	identity := func() (string, error) {
		return get("pvc/data", "{.metadata.uid}{.metadata.deletionTimestamp}{.metadata.ownerReferences}")()
	}

	It("outlives its field and its Atom, and is taken back", func() {
		addClass("WaitForFirstConsumer")
		runSpec(withClaim("1Gi"))
		Expect(atom.Status.VolumeClaims).To(ConsistOf(HaveField("Message", ContainSubstring("first consumer"))))
		uid := kubectl("get", "pvc/data", "-o=jsonpath={.metadata.uid}")
		bind()

		runSpec(withContainer(""))
		Expect(atom.Status.Children).To(HaveLen(1))
		runSpec(withClaim("1Gi"))
		kubectl("delete", "atom/web", "--cascade=foreground", "--timeout=1m")
		Expect(identity()).To(Equal(uid))

		runSpec(withClaim("1Gi"))
		Expect(identity()).To(Equal(uid))
		Expect(atom.Status.VolumeClaims).To(ConsistOf(v2.VolumeClaimStatus{Name: "data", Phase: "Bound"}))
		kubectl("label", "pvc/data", v2.NameLabel+"-", v2.OwnerLabel+"-")
		Eventually(get("pvc/data", `{.metadata.labels.apps\.atom/name}`)).Should(Equal("web"))
		awaitReady()
		expectQuiet()
		Expect(env.Kubectl(ctx, namespace, "auth", "can-i", "delete", "pvc", "--as=system:serviceaccount:atom-operator-system:atom-operator-controller-manager")).
			Error().To(harness.FailWith("no"))
	})

	It("holds up Ready while it is unbound, says why, and can then grow and do nothing else", func() {
		mustPipe(manifest("v2", withClaim("1Gi")), "apply")
		Eventually(harness.Refresh(atom)).Should(harness.HaveCondition("Reconciling", metav1.ConditionTrue, v2.ReasonClaimUnbound, "data", "does not exist"))
		addClass("Immediate")
		bind()
		awaitReady()

		runSpec(withClaim("2Gi"))
		Expect(get("pvc/data", "{.spec.resources.requests.storage} {.spec.volumeName}")()).To(Equal("2Gi volume"))
		Expect(trySpec(withClaim("1Gi"))).To(harness.FailWith("spec.volumeClaims[0].spec.resources.requests.storage", "cannot shrink"))
		Expect(trySpec(withClaim("2Gi}, limits: {storage: 9Gi"))).To(harness.FailWith("spec.volumeClaims[0].spec.resources.limits", "can only grow"))

		By("also by another's hand")
		kubectl("patch", "pvc/data", `-p={"spec":{"resources":{"requests":{"storage":"3Gi"}}}}`)
		runSpec(withClaim("2Gi") + ", disruptionBudget: {}")
		Expect(get("pvc/data", "{.spec.resources.requests.storage}")()).To(Equal("3Gi"))
	})

	It("is adopted as it is, and the pods do not mount a stranger's", func() {
		addClass("Immediate")
		mustPipe("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: "+claimSpec("1Gi")+"}", "apply")
		bind()
		spec := kubectl("get", "pvc/data", "-o=jsonpath={.spec}")
		mounting := "deployment: {template: {spec: {containers: [{name: app, image: app}], volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]}}}, " +
			"volumeClaims: [{name: data, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"
		Expect(mustPipe(manifest("v2", mounting), "apply")).To(ContainSubstring("a rollout's surge"))
		Eventually(harness.Refresh(atom)).Should(harness.BeStalled(v2.ReasonNameTaken, "PersistentVolumeClaim data", "; change spec.volumeClaims[0].name, or"))
		Expect(trySpec(strings.Replace(mounting, "1Gi", "2Gi", 1))).To(Succeed(), "it is not yet the Atom's, so its spec can be mended")
		Expect(kubectl("get", "deployments", "-o=name")).To(BeEmpty())

		adoptWith(mounting)
		Expect(get("pvc/data", "{.spec}{.metadata.ownerReferences}")()).To(Equal(spec))
	})
})
