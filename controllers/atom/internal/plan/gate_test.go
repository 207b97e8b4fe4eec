package plan_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
)

const scaleDownDelay = 15 * time.Second

// witness drives a cluster, and judges each write by what it has seen happen.
type witness struct {
	cluster
	random *rand.Rand
	// migrated are the images whose `before` has succeeded, and earned the revisions that the stable Deployment may get.
	migrated, earned sets.Set[string]
	stepIDs          []string
	// sendsToCanary is what the gateway does, which lags the route. It has not since stoppedSending.
	sendsToCanary                bool
	stoppedSending, routeWritten time.Time
	// reached collects the reasons of Ready.
	reached sets.Set[string]
}

func newWitness(t *testing.T, seed uint64, reached sets.Set[string]) *witness {
	atom := fixture.Atom()
	atom.Spec.Upgradeable, atom.Spec.DisruptionBudget = true, &v2.DisruptionBudget{}
	atom.Spec.Rollout = &v2.Rollout{Before: &v2.Hook{Command: []string{"migrate"}}, Canary: &v2.Canary{
		Steps: []v2.CanaryStep{{Weight: 20, Pause: "10s"}, {Weight: 50}}, Check: &v2.Hook{Command: []string{"check"}},
	}}
	if seed%3 > 0 {
		atom.Spec.Route = &v2.Route{Gateway: &v2.GatewayReference{Name: "public"}}
	}
	return &witness{
		cluster: cluster{Gomega: NewWithT(t), atom: atom, live: child.Objects{}, now: fixture.Now},
		random:  rand.New(rand.NewPCG(seed, 0)), migrated: sets.New[string](), earned: sets.New[string](), reached: reached,
	}
}

func (w *witness) image() *string { return &w.atom.Spec.Deployment.Template.Spec.Containers[0].Image }

// disturb does what users and faults do.
func (w *witness) disturb() {
	anyStepID := func() string { return w.stepIDs[w.random.IntN(len(w.stepIDs))] }
	events := []func(){
		func() { *w.image() = fmt.Sprint("app:", w.random.IntN(4)) },
		func() { *w.image() = fmt.Sprint("app:", w.random.IntN(100)) },
		func() { w.atom.Spec.Deployment.Replicas = new(1 + w.random.Int32N(8)) },
		func() { w.atom.Annotations[v2.RetryAnnotation] = strconv.Itoa(w.random.Int()) },
		func() { w.atom.Annotations[v2.AbortAnnotation] = anyStepID() },
		func() { w.atom.Annotations[v2.AbortAnnotation] = w.stepIDs[len(w.stepIDs)-1] },
		func() { w.atom.Annotations[v2.PromoteAnnotation] = anyStepID() },
		func() { w.promote(v2.PromoteFullSuffix) },
		func() { w.setAvailable(canaryDeployment, false) },
		func() { w.endJobs(batchv1.JobFailed) },
		func() { w.now = w.now.Add(time.Minute) },
		w.crashCanary,
	}
	events[w.random.IntN(len(events))]()
}

// progress lists what happens when all goes well.
func (w *witness) progress() []func() {
	return []func(){
		func() { w.setAvailable(fixture.Deployment, true) },
		func() { w.setAvailable(canaryDeployment, true) },
		func() { w.now = w.now.Add(6 * time.Second) },
		func() { w.promote("") },
		w.passJobs, w.followRoute,
	}
}

func (w *witness) promote(suffix string) {
	if shown := ptr.Deref(w.atom.Status.Rollout, v2.RolloutStatus{}); shown.StepID != "" {
		if w.atom.Annotations[v2.PromoteAnnotation] = shown.StepID + suffix; suffix != "" {
			w.earned.Insert(shown.Revision)
		}
	}
}

func (w *witness) passJobs() {
	for _, job := range w.endJobs(batchv1.JobComplete) {
		if job.Labels[v2.BeforeLabel] != "" {
			w.migrated.Insert(imageOf(job))
		} else if slices.Contains(job.Spec.Template.Spec.Containers[0].Env, corev1.EnvVar{Name: "CANARY_STEP", Value: "2"}) {
			w.earned.Insert(job.Labels[v2.RevisionLabel])
		}
	}
}

func (w *witness) followRoute() {
	sends := canaryShare(w.follow()) > 0
	if w.sendsToCanary && !sends {
		w.stoppedSending = w.now
	}
	w.sendsToCanary = sends
}

func canaryShare(object client.Object) int32 {
	if route, _ := object.(*gatewayv1.HTTPRoute); route != nil && len(route.Spec.Rules[0].BackendRefs) > 1 {
		return *route.Spec.Rules[0].BackendRefs[1].Weight
	}
	return 0
}

func (w *witness) reconcile(mayWrite func() bool) (isConverged bool) {
	isConverged = w.pass(mayWrite, w.judge)
	w.stepIDs = append(w.stepIDs, ptr.Deref(w.atom.Status.Rollout, v2.RolloutStatus{}).StepID)
	if ready := meta.FindStatusCondition(w.atom.Status.Conditions, "Ready"); ready != nil {
		w.reached.Insert(ready.Reason)
	}
	return isConverged
}

func (w *witness) judge(before, after client.Object) {
	switch after := after.(type) {
	case *batchv1.Job:
		w.judgeJob(after)
	case *appsv1.Deployment:
		w.Expect(w.migrated).To(HaveKey(imageOf(after)), "pods start before their migration")
		if after.Name == "web" {
			w.judgeStable(after)
		} else {
			w.Expect(w.isOnRecord(after)).To(BeTrue(), "a canary is ahead of the record")
			w.Expect(w.live[canaryService]).To(HaveField("Spec.Selector", after.Spec.Selector.MatchLabels))
		}
		if before != nil {
			w.Expect(before).To(HaveField("Spec.Selector", after.Spec.Selector))
		}
	case *gatewayv1.HTTPRoute:
		if w.routeWritten = w.now; canaryShare(after) > canaryShare(before) {
			w.Expect(w.deployment(canaryDeployment).Status.AvailableReplicas*100).To(BeNumerically(">=", canaryShare(after)), "requests move to pods that are not ready")
		}
	case nil:
		w.judgeDeletion(before)
	}
	if canaryShare(w.live[httpRoute]) > 0 {
		w.Expect(w.live).To(And(HaveKey(canaryDeployment), HaveKey(canaryService)), "the route leads nowhere")
	}
	service, _ := w.live[fixture.Service].(*corev1.Service)
	for ref, isSelected := range map[child.Ref]bool{fixture.Deployment: true, canaryDeployment: w.atom.Spec.Route == nil} {
		if deployment := w.deployment(ref); deployment != nil && service != nil {
			w.Expect(labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(deployment.Spec.Template.Labels))).To(Equal(isSelected))
		}
	}
}

func (w *witness) judgeJob(made *batchv1.Job) {
	if made.Labels[v2.BeforeLabel] == "" {
		w.Expect(imageOf(w.deployment(canaryDeployment))).To(Equal(imageOf(made)), "the check is of another canary")
		return
	}
	w.Expect(w.migrated).NotTo(HaveKey(imageOf(made)), "a migration runs again")
	w.Expect(slices.DeleteFunc(slices.Clone(w.jobs), func(job batchv1.Job) bool {
		return job.Labels[v2.BeforeLabel] == "" || workload.ResultOf(&job) != v2.JobRunning
	})).To(HaveLen(1), "two migrations run at once")
}

func (w *witness) judgeStable(stable *appsv1.Deployment) {
	revision := rollout.RevisionID(&stable.Spec.Template)
	if w.earned.Len() > 0 {
		w.Expect(w.earned).To(HaveKey(revision), "the stable Deployment gets %s unproven", imageOf(stable))
	}
	if imageOf(stable) == *w.image() {
		w.Expect(rollout.RecordOf(w.atom, w.live).Released).To(Equal(revision), "the stable Deployment is ahead of the record")
	}
}

// isOnRecord reports whether a restarted operator would go on with a canary.
func (w *witness) isOnRecord(canary *appsv1.Deployment) bool {
	record, kept := rollout.RecordOf(w.atom, w.live), maps.Clone(canary.Spec.Template.Labels)
	delete(kept, v2.CanaryLabel)
	delete(kept, v2.RevisionLabel)
	return record.Candidate != nil && record.Candidate.Failure == nil && record.CanaryID(kept) == canary.Spec.Template.Labels[v2.RevisionLabel]
}

func (w *witness) judgeDeletion(deleted client.Object) {
	if job, ok := deleted.(*batchv1.Job); ok && job.Labels[v2.BeforeLabel] != "" {
		w.Expect(workload.ResultOf(job)).NotTo(Equal(v2.JobRunning), "a migration is cut short")
	}
	if canary, ok := deleted.(*appsv1.Deployment); ok {
		w.Expect(w.isOnRecord(canary)).To(BeFalse(), "a canary goes before the record says why")
	}
	const patience = 2 * time.Minute
	if child.IsCanary(deleted) && w.atom.Spec.Route != nil && w.now.Sub(w.routeWritten) < patience {
		w.Expect(w.sendsToCanary).To(BeFalse(), "the gateway still sends requests to the canary")
		w.Expect(w.now.Sub(w.stoppedSending)).To(BeNumerically(">=", scaleDownDelay))
	}
}

// finish lets all go well, until the Atom must be Ready with nothing left over.
func (w *witness) finish() {
	for round := 0; !w.reconcile(func() bool { return true }) || !meta.IsStatusConditionTrue(w.atom.Status.Conditions, "Ready") || len(w.jobs) > 0; round++ {
		w.Expect(round).To(BeNumerically("<", 40), "it never ends: %+v", w.atom.Status)
		w.atom.Annotations[v2.RetryAnnotation] = fmt.Sprint(w.now)
		for _, event := range w.progress() {
			event()
		}
	}
	w.Expect(imageOf(w.deployment(fixture.Deployment))).To(Equal(*w.image()))
	w.Expect(w.live).NotTo(Or(HaveKey(canaryDeployment), HaveKey(canaryService)))
	w.Expect(w.atom.Status.Rollout).To(BeNil())
}

func TestARolloutIsSafeUnderRandomEventsAndFailingWrites(t *testing.T) {
	reached := sets.New[string]()
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := newWitness(t, seed, reached)
			w.finish()
			w.earned.Insert(rollout.RevisionID(&w.deployment(fixture.Deployment).Spec.Template))
			*w.image() = "app:2"
			for range 200 {
				if w.random.IntN(8) == 0 {
					w.disturb()
				}
				progress := w.progress()
				progress[w.random.IntN(len(progress))]()
				w.reconcile(func() bool { return w.random.IntN(4) > 0 })
			}
			w.finish()
		})
	}
	NewWithT(t).Expect(sets.List(reached)).To(ConsistOf(
		v2.ReasonBeforeRunning, v2.ReasonBeforeFailed, v2.ReasonCanary, v2.ReasonAwaitingPromotion, v2.ReasonCanaryAborted, v2.ReasonRollingOut, v2.ReasonRolledOut))
}
