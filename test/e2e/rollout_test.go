//go:build e2e

package e2e_test

import (
	"fmt"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	appsv2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// The steps of the blog's story, in order. v1 serves, v2 fails its before, v3 is aborted and then promoted, and v4 crashes.

const atFirstStep = "AwaitingPromotion Canary 1/2 20%"

func (b *blog) retryFirstRevision() {
	GinkgoHelper()
	b.open("v1-start", 0)
	b.applyWithFailingBefore("v1")
	Expect(b.objects("deployments")).To(BeEmpty())

	b.open("v1-before", 0)
	b.annotate(appsv2.RetryAnnotation, "1")
	b.waitUntilReady("atom/blog")
	Expect(b.podsEver("v1", beforePods)).To(HaveLen(2))
	Expect(b.podsEver("v1", checkPods)).To(BeEmpty(), "the first revision has no canary")
	b.plainRoute = b.route()
	Eventually(blogSite.get).Should(Equal("v1"))
	b.expectOnly("v1")
}

func (b *blog) failBefore() {
	GinkgoHelper()
	b.applyWithFailingBefore("v2")
	Expect(blogSite.sample(100)).To(Equal(map[string]int{"v1": 100}))
}

func (b *blog) runBefore() {
	GinkgoHelper()
	b.apply("v3")
	Eventually(b.stage).Should(HavePrefix("BeforeRunning Before"))
	Eventually(func() (string, error) { return b.poll("logs", "job/"+b.field("{.status.rollout.job}"))() }).Should(Equal("migrating to v3"))
	b.crashOperator()
	Expect(b.podsEver("v3", appPods)).To(BeEmpty())

	b.open("v3-before", 0)
	Eventually(b.podsEver).WithArguments("v3", appPods).Should(HaveLen(1))
	Expect(b.podsEver("v3", beforePods)).To(HaveLen(1))
	Expect(b.podsEver("v2", appPods)).To(BeEmpty())
}

func (b *blog) startCanary() {
	GinkgoHelper()
	Eventually(b.stage).Should(Equal("Canary Canary 1/2 0%"))
	b.crashOperator()
	Expect(blogSite.sample(100)).To(Equal(map[string]int{"v1": 100}))
	Expect(b.podsEver("v3", checkPods)).To(BeEmpty())

	b.open("v3-start", 0)
	Eventually(b.stage).Should(Equal(atFirstStep))
}

func (b *blog) holdStep() {
	GinkgoHelper()
	step := b.stepID()
	// The gateway takes a moment to follow the route.
	Eventually(b.visitors.got).WithArguments("v3").ShouldNot(BeZero())
	b.crashOperator()

	// A gateway that picks at random has a standard deviation of 18 here, and misses five of them once in a million runs.
	// Going by pods would give 667.
	answers := blogSite.sample(2000)
	AddReportEntry("at a weight of 20", fmt.Sprint(answers))
	Expect(answers).To(And(HaveLen(2), HaveKey("v1"), HaveKeyWithValue("v3", BeNumerically("~", 400, 90))))

	Expect(b.stage()).To(Equal(atFirstStep))
	Expect(b.stepID()).To(Equal(step))
	Expect(b.podsEver("v3", checkPods)).To(HaveLen(1))
}

func (b *blog) abort() {
	GinkgoHelper()
	b.annotate(appsv2.AbortAnnotation, b.stepID())
	b.crashOperatorWhileDraining()
	b.expectOnly("v1")
	Expect(b.stage()).To(HavePrefix("CanaryAborted Failed"))
	Expect(b.stalledBy()).To(HavePrefix("Stalled: "))
	Expect(b.podsEver("v1", appPods)).To(HaveLen(2), "the stable pods were replaced")
}

func (b *blog) promote() {
	GinkgoHelper()
	b.annotate(appsv2.RetryAnnotation, "2")
	Eventually(b.stage).Should(Equal(atFirstStep))

	// The canary's one pod does for the second step too, so this holds only the stable Deployment.
	b.shut("v3-start")
	b.annotate(appsv2.PromoteAnnotation, b.stepID())
	Eventually(b.stage).Should(HaveSuffix("Promoting 2/2 50%"))
	Eventually(b.poll("get", "deployment/blog", "-o=jsonpath={.status.updatedReplicas}/{.status.replicas}")).Should(Equal("1/3"))
	b.crashOperator()
	Expect(blogSite.sample(100)).To(And(HaveKey("v1"), HaveKey("v3")))

	b.open("v3-start", 0)
	b.crashOperatorWhileDraining()
	b.waitUntilReady("atom/blog")
	Expect(b.objects("deployments,services")).To(HaveLen(2), "it was Ready before the canary had gone")
	b.expectOnly("v3")
	Expect(b.field("{.status.rollout}")).To(BeEmpty())
	Expect(b.podsEver("v3", beforePods)).To(HaveLen(1))
}

// crashCanary has it crash before it is ready. One that crashed later would take its share of the requests with it.
func (b *blog) crashCanary() {
	GinkgoHelper()
	b.open("v4-before", 0)
	b.open("v4-start", 7)
	b.apply("v4")
	Eventually(b.stage).Should(HavePrefix("CanaryAborted Failed"))
	Expect(b.stalledBy()).To(MatchRegexp(`^Stalled: .*code 7`))
	b.expectOnly("v3")
}

func (b *blog) applyWithFailingBefore(version string) {
	GinkgoHelper()
	b.open(version+"-before", 3)
	b.apply(version)
	Eventually(b.stage).Should(HavePrefix("BeforeFailed Failed"))
	message := b.stalledBy()
	Expect(message).To(MatchRegexp(`^Stalled: .*code 3`))
	command := regexp.MustCompile("kubectl logs [^`]+").FindString(message)
	Expect(command).NotTo(BeEmpty(), message)
	Expect(kubectl(strings.Fields(command)[1:]...)).To(Equal("migrating to " + version))
	Expect(b.podsEver(version, beforePods)).To(HaveLen(1))
	Expect(b.podsEver(version, appPods)).To(BeEmpty())
}

func (b *blog) stepID() string {
	GinkgoHelper()
	return b.field("{.status.rollout.stepID}")
}

func (b *blog) crashOperator() {
	GinkgoHelper()
	crashLeader(b.namespace, func() {})
}

// crashOperatorWhileDraining has the 15 s for which a canary outlasts its place in the route.
func (b *blog) crashOperatorWhileDraining() {
	GinkgoHelper()
	Eventually(b.route).Should(Equal(b.plainRoute))
	crashLeader(b.namespace, func() { b.kubectl("get", "deployment/blog-canary", "service/blog-canary") })
}

// expectOnly waits until one version serves, and nothing is left of another.
func (b *blog) expectOnly(version string) {
	GinkgoHelper()
	Eventually(b.objects).WithArguments("deployments,services,httproutes,jobs,pods,endpointslices").Should(ConsistOf(
		"deployment.apps/blog", "service/blog", HaveSuffix("k8s.io/blog"), HavePrefix("endpointslice"), HavePrefix("pod/"), HavePrefix("pod/")))
	Expect(b.objects("replicasets")).NotTo(ContainElement(ContainSubstring("canary")))
	// The spec's config has its copy even while its revision is held.
	Eventually(b.poll("get", "configmaps", `-o=jsonpath={.items[*].data.index\.html}`)).
		Should(WithTransform(strings.Fields, HaveEach(BeElementOf(version, b.field(`{.spec.configMaps[0].data.index\.html}`)))))
	Expect(b.route()).To(Equal(b.plainRoute))
	Expect(blogSite.sample(100)).To(Equal(map[string]int{version: 100}))
}
