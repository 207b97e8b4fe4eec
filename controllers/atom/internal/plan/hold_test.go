package plan_test

import (
	"maps"
	"testing"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// settle makes passes, unjudged, until one has nothing to write.
func (w *witness) settle() {
	for pass := 0; !w.pass(func() bool { return true }, func(_, _ client.Object) {}); pass++ {
		w.Expect(pass).To(BeNumerically("<", 10))
	}
}

// releasing returns a cluster that runs app:1, and whose `before` for app:2 has just started.
func releasing(t *testing.T, isWeighted bool) *witness {
	w := newWitness(t, 0, isWeighted, sets.New[string]())
	w.atom.Spec.Deployment.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": "web"}}
	w.atom.Spec.Deployment.Template.Labels["team"] = "a"
	w.finish()
	*w.image() = "app:2"
	w.settle()
	return w
}

// toFirstStep goes on until the canary has its first weight.
func (w *witness) toFirstStep() *witness {
	w.passJobs()
	w.settle()
	w.setAvailable(canaryDeployment, true)
	w.settle()
	w.followRoute()
	w.settle()
	w.Expect(w.atom.Status.Rollout).To(And(HaveField("Step", int32(1)), HaveField("Weight", Not(BeZero()))))
	return w
}

func (w *witness) expectStable(image string) {
	w.settle()
	w.Expect(imageOf(w.deployment(fixture.Deployment))).To(Equal(image))
}

func (w *witness) loseRevisions() {
	maps.DeleteFunc(w.live, func(ref child.Ref, _ client.Object) bool { return ref.Kind.Kind == render.RevisionKind })
}

func TestAFailedRevisionStaysOutOfTheWorkload(t *testing.T) {
	for name, event := range map[string]func(*witness){
		"the record is lost": func(w *witness) {
			w.loseRevisions()
			w.settle()
			w.Expect(w.atom.Status.Rollout.Phase).To(Equal(v2.RolloutFailed))
		},
		"so is the status, and the pods are only starting": func(w *witness) {
			w.loseRevisions()
			w.atom.Status, w.atom.Spec.Rollout.Before = v2.AtomStatus{}, nil
			w.setAvailable(fixture.Deployment, false)
		},
		"it is retried while the app is down": func(w *witness) {
			w.setAvailable(fixture.Deployment, false)
			w.atom.Annotations[v2.RetryAnnotation] = "1"
			w.settle()
			w.passJobs()
		},
		"the workload is replaced, and adopted again": func(w *witness) {
			w.atom.Annotations[v2.AdoptAnnotation] = "true"
			fixture.Stranger(w.live[fixture.Deployment])
		},
		"admission is off, and the workload is renamed": func(w *witness) {
			w.atom.Spec.DeploymentMetadata = &v2.ChildMetadata{Name: "other"}
			w.loseRevisions()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := releasing(t, true)
			w.endJobs(batchv1.JobFailed)
			w.settle()
			event(w)
			w.expectStable("app:1")
		})
	}
}

func TestABrokenFirstRevisionIsMendedWithNoCanary(t *testing.T) {
	w := newWitness(t, 0, true, sets.New[string]())
	w.atom.Spec.Rollout.Before = nil
	w.settle()
	w.passDeadline()
	w.deployment(fixture.Deployment).Status.AvailableReplicas, *w.image() = 0, "app:2"
	w.expectStable("app:2")
}

func TestARevisionThatIsHeldAndFailsIsRolledBack(t *testing.T) {
	w := releasing(t, false).toFirstStep()
	w.promote(v2.PromoteFullSuffix)
	w.expectStable("app:2")
	*w.image() = "app:3"
	w.settle()

	// It is stored meanwhile, though it is not the last good template.
	delete(w.live, fixture.Deployment)
	w.expectStable("app:2")
	w.passDeadline()
	w.expectStable("app:1")
	w.Expect(w.atom.Status).To(And(HaveField("Rollback", BeNil()), HaveField("Conditions", ContainElement(HaveField("Message", ContainSubstring("rolled back"))))))
	w.finish()
}

func TestACronJobInAContainerThatOnlyTheHeldRevisionHasWaits(t *testing.T) {
	w := releasing(t, false)
	w.atom.Spec.Deployment.Template.Spec.Containers[0].Name = "renamed"
	w.atom.Spec.CronJobs = []v2.CronJob{{ChildMetadata: v2.ChildMetadata{Name: "new"}, Schedule: "@daily", Container: "renamed", Command: []string{"a"}}}
	w.settle()
	w.Expect(w.live).NotTo(HaveKey(fixture.Ref(render.CronJobKind, "new")))
}

func TestARestoredJobCounts(t *testing.T) {
	w := releasing(t, false)
	w.jobs[0].OwnerReferences, w.jobs[0].CreationTimestamp = nil, metav1.NewTime(w.now)
	w.toFirstStep()
}

func TestBeforeRunsOnARetryIfItWasAddedAfterTheAbort(t *testing.T) {
	w := newWitness(t, 0, false, sets.New[string]())
	w.finish()
	before := w.atom.Spec.Rollout.Before
	w.atom.Spec.Rollout.Before, *w.image() = nil, "app:2"
	w.settle()
	w.crashCanary()
	w.settle()
	w.atom.Spec.Rollout.Before, w.atom.Annotations[v2.RetryAnnotation] = before, "1"
	w.settle()
	w.Expect(w.jobs).To(ConsistOf(HaveField("Labels", HaveKey(v2.BeforeLabel))))
}

func TestAnEditInMidCanary(t *testing.T) {
	t.Run("that renames the Service drains the twin", func(t *testing.T) {
		w := releasing(t, true).toFirstStep()
		w.atom.Spec.ServiceMetadata = &v2.ChildMetadata{Name: "other"}
		w.settle()
		w.Expect(w.live).To(HaveKey(canaryService))
		w.Expect(canaryShare(w.live[httpRoute])).To(BeZero())
	})
	t.Run("does not let the stable Service select the canary", func(t *testing.T) {
		w := releasing(t, true).toFirstStep()
		w.atom.Spec.Service.Selector = map[string]string{"team": "a"}
		w.settle()
		w.followRoute()
		w.settle()
		w.now = w.now.Add(scaleDownDelay)
		w.pass(func() bool { return true }, func(_, _ client.Object) {})
		w.Expect(w.live).To(And(Not(HaveKey(canaryDeployment)), HaveKeyWithValue(fixture.Service, HaveField("Spec.Selector", HaveKey("app")))))
		w.settle()
		w.Expect(w.live[fixture.Service]).To(HaveField("Spec.Selector", Not(HaveKey("app"))))
	})
	t.Run("that removes the field keeps the budget off the canary until it has gone", func(t *testing.T) {
		w := releasing(t, false).toFirstStep()
		w.atom.Spec.Rollout = nil
		w.expectStable("app:2")
		w.Expect(w.live[fixture.Ref("PodDisruptionBudget", "web")]).To(HaveField("Spec.Selector.MatchExpressions", HaveLen(1)))
		w.setAvailable(fixture.Deployment, true)
		w.settle()
		w.Expect(w.live[fixture.Ref("PodDisruptionBudget", "web")]).To(HaveField("Spec.Selector.MatchExpressions", BeEmpty()))
		w.Expect(w.live).NotTo(HaveKey(rollout.RecordRef(w.atom)))
	})
	t.Run("that leaves only CronJobs, with admission off, removes it", func(t *testing.T) {
		w := releasing(t, false).toFirstStep()
		w.atom.Spec = v2.AtomSpec{CronJobs: []v2.CronJob{{ChildMetadata: v2.ChildMetadata{Name: "a"}, Spec: &v2.CronJobSpec{}}}}
		w.settle()
		w.Expect(w.live).NotTo(HaveKey(canaryDeployment))
	})
}
