package atom_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest/komega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/test/harness"
)

var _ = Describe("An Atom over a limit", func() {
	It("is refused for its variables, by their path", func() {
		app := container(&atom.Spec.Deployment)
		for i := range 1001 {
			app.Env = append(app.Env, corev1.EnvVar{Name: fmt.Sprint("V", i)})
		}
		Expect(env.Create(ctx, atom)).To(And(beForbidden, harness.FailWith("spec.deployment.template.spec.containers[0].env", "at most 1000 items")))
	})

	It("is refused for a size that leaves no room for its status", func() {
		container(&atom.Spec.Deployment).Args = []string{strings.Repeat("x", 1<<20)}
		Expect(env.Create(ctx, atom)).To(harness.FailWith("the limit is 1048576"))
	})

	It("is refused for its labels, although its spec is unchanged", func() {
		Expect(env.Create(ctx, atom)).To(Succeed())
		Eventually(komega.Update(atom, func() {
			for i := range 251 {
				metav1.SetMetaDataLabel(&atom.ObjectMeta, fmt.Sprint("l", i), "")
			}
		})).Should(harness.FailWith("metadata.labels", "at most 250 items"))
	})

	It("is refused for what v1 carries in the annotation", func() {
		_, err := pipe(withFieldsAnnotation("v1", `{"spec":{"route":{"hosts":["a"`+strings.Repeat(`,"a"`, 1000)+`]}}}`), "create")
		Expect(err).To(harness.FailWith("spec.route.hosts", "at most 1000 items"))
	})
})

var _ = It("A Namespace's replica limit takes the place of the operator's, unless it is no number", func() {
	setLimit := func(limit string) {
		kubectl("annotate", "--overwrite", "namespace", namespace, v2.MaxReplicasAnnotation+"="+limit)
	}
	setLimit("20")
	Expect(trySpec(withReplicas(20))).To(Succeed())
	Expect(trySpec(withReplicas(21))).To(harness.FailWith("limit of 20 (the Namespace's annotation"))

	setLimit("2")
	Expect(env.Create(ctx, atom)).To(Succeed())
	Expect(env.Kubectl(ctx, namespace, "scale", "atom/web", "--replicas=3")).Error().To(harness.FailWith("limit of 2"))

	setLimit("lots")
	Expect(trySpec(withReplicas(11))).To(harness.FailWith("limit of 10", `"lots" is not a whole number`))
})
