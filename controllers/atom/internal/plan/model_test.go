package plan_test

import (
	"maps"
	"slices"
	"strconv"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

var (
	canaryDeployment = fixture.Ref(render.DeploymentKind, "web-canary")
	canaryService    = fixture.Ref("Service", "web-canary")
	httpRoute        = fixture.Ref("HTTPRoute", "web")
)

// cluster is a model of one Atom's surroundings, in which Kubernetes and the gateway act only when they are told to.
type cluster struct {
	Gomega
	atom *v2.Atom
	live child.Objects
	jobs []batchv1.Job
	pods []*podcache.Pod
	now  time.Time
}

// pass makes the plan's writes, each only if mayWrite agrees, and calls written after each. It reports whether there were none to make.
func (c *cluster) pass(mayWrite func() bool, written func(before, after client.Object)) (isConverged bool) {
	history, err := rollout.HistoryOf(c.atom, c.live)
	c.Expect(err).NotTo(HaveOccurred())
	planned := plan.For(plan.Observed{
		Atom: c.atom, Live: maps.Clone(c.live), History: history, Jobs: slices.Clone(c.jobs), UnfinishedSince: c.now,
		Pods: func() []*podcache.Pod { return c.pods },
	}, c.now)
	c.Expect(planned.Status.Err).NotTo(HaveOccurred())
	c.Expect(planned.Status.Invalid).To(BeEmpty())
	isConverged, children, isWhole := planned.IsConverged(), &planned.Status.Children, true
	try := func(write plan.Write) bool {
		isMade := write.IsDue(*children) && mayWrite()
		isWhole = isWhole && isMade
		return isMade
	}
	for _, write := range planned.Applies {
		if desired, before := children.Find(write.Ref), c.live[write.Ref]; try(write) {
			*desired = desired.Applied(c.store(desired.Child))
			written(before, desired.Live)
		}
	}
	for _, write := range planned.Deletes {
		if before := c.live[write.Ref]; try(write) {
			delete(c.live, write.Ref)
			children.Obsolete = slices.DeleteFunc(children.Obsolete, func(old child.Obsolete) bool { return old.Ref == write.Ref })
			written(before, nil)
		}
	}
	if !planned.Jobs.IsEmpty() && try(plan.Write{AfterApplying: planned.Jobs.AfterApplying}) {
		c.writeJobs(planned.Jobs, written)
	}
	if isWhole && mayWrite() {
		c.atom.Status = status.For(planned.Status, c.now)
	}
	return isConverged
}

func (c *cluster) writeJobs(jobs plan.Jobs, written func(before, after client.Object)) {
	for _, old := range jobs.Delete {
		c.jobs = slices.DeleteFunc(c.jobs, func(job batchv1.Job) bool { return job.Name == old.Name })
		written(old, nil)
	}
	if jobs.Create != nil {
		c.jobs = append(c.jobs, *jobs.Create)
		written(nil, jobs.Create)
	}
}

// store keeps what an apply leaves alone.
func (c *cluster) store(desired render.Child) client.Object {
	before, after := c.live[child.RefOf(desired)], fixture.Applied(desired)
	if deployment, ok := after.(*appsv1.Deployment); ok && before != nil {
		deployment.Status = workload.Of(before).Status()
	}
	if was, ok := before.(*gatewayv1.HTTPRoute); ok {
		route, _ := after.(*gatewayv1.HTTPRoute)
		route.Status = was.Status
	}
	if before != nil {
		after.SetGeneration(before.GetGeneration() + 1)
	}
	c.live[child.RefOf(desired)] = after
	return after
}

func (c *cluster) deployment(ref child.Ref) *appsv1.Deployment {
	deployment, _ := c.live[ref].(*appsv1.Deployment)
	return deployment
}

// setAvailable gives a Deployment all of its pods, or takes them all away.
func (c *cluster) setAvailable(ref child.Ref, isAvailable bool) {
	deployment := c.deployment(ref)
	if deployment == nil {
		return
	}
	size := *deployment.Spec.Replicas
	if deployment.Status = (appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, Replicas: size, UpdatedReplicas: size}); isAvailable {
		deployment.Status.ReadyReplicas, deployment.Status.AvailableReplicas = size, size
	}
}

func (c *cluster) crashCanary() {
	if deployment := c.deployment(canaryDeployment); deployment != nil {
		pod := &corev1.Pod{ObjectMeta: *deployment.Spec.Template.ObjectMeta.DeepCopy()}
		pod.Name, pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey] = strconv.Itoa(len(c.pods)), "hash"
		pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: "web-canary-hash", Controller: new(true)}}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{RestartCount: 1}}
		c.pods = append(c.pods, podcache.Slim(pod))
	}
}

// endJobs returns those that had been running.
func (c *cluster) endJobs(result batchv1.JobConditionType) (ended []*batchv1.Job) {
	for i := range c.jobs {
		if job := &c.jobs[i]; workload.ResultOf(job) == v2.JobRunning {
			job.Status.Conditions, ended = []batchv1.JobCondition{{Type: result, Status: corev1.ConditionTrue}}, append(ended, job)
		}
	}
	return ended
}

// follow has the gateway take up the route, and returns that, or nil.
func (c *cluster) follow() *gatewayv1.HTTPRoute {
	route, ok := c.live[httpRoute].(*gatewayv1.HTTPRoute)
	if ok {
		route.Status.Parents = []gatewayv1.RouteParentStatus{{
			ParentRef: route.Spec.ParentRefs[0], Conditions: []metav1.Condition{{Type: "Accepted", Status: metav1.ConditionTrue, ObservedGeneration: route.Generation}},
		}}
	}
	return route
}

func imageOf(object client.Object) string {
	if job, ok := object.(*batchv1.Job); ok {
		return job.Spec.Template.Spec.Containers[0].Image
	}
	return workload.PodOf(object).Containers[0].Image
}
