package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/canary"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// gatherFacts reduces what was observed to what spec.rollout decides by. It returns the workload's applied template, if that can matter.
func (g *gate) gatherFacts(observed Observed, rendered render.Child, stored *rollout.Record, now time.Time) (applied *corev1.PodTemplateSpec, err error) {
	atom, wanted := observed.Atom, workload.Of(rendered.Object)
	g.facts = rollout.Facts{
		Atom: atom, Revision: rollout.RevisionID(g.candidate), Restarts: rollout.RestartsOf(g.candidate), Deadline: wanted.ProgressDeadline(),
		MustWait: observed.SettlesAt.After(now) || wanted.Progress().Paused,
		Stable:   stableFacts(observed, wanted, now), Canary: canaryFacts(observed), Routes: routeFacts(observed, g.canary),
	}
	if len(atom.Spec.ConfigMaps) > 0 {
		g.facts.RevisionWithCopies = rollout.RevisionID(&corev1.PodTemplateSpec{ObjectMeta: g.candidate.ObjectMeta, Spec: render.PodSpec(atom, &g.candidate.Spec)})
	}
	if g.canary != nil {
		g.facts.Canary.Shape = g.canary.Shape()
	}
	for _, job := range observed.Hooks() {
		g.facts.Jobs = append(g.facts.Jobs, jobFacts(job, observed.HookPods[job.Name]))
	}
	if stored != nil && stored.Released == g.facts.Revision && stored.Candidate == nil {
		return nil, nil
	}
	g.facts.BeforePod = beforePod(observed)
	running := workload.Live(atom, observed.Live)
	if running == nil {
		return nil, nil
	}
	compared, err := child.New(atom, rendered, running.Object())
	if err != nil {
		return nil, err
	}
	applied, err = rollout.AppliedTemplate(running)
	g.facts.Stable.Revision = rollout.RevisionID(applied)
	// The digest is surer, since a webhook may have changed the template's values.
	if compared.State != child.Outdated {
		g.facts.Stable.Revision = g.facts.Revision
	}
	g.facts.Stable.IsRolledOut = compared.State == child.UpToDate && running.Progress().IsComplete()
	return applied, err
}

func stableFacts(observed Observed, wanted workload.Workload, now time.Time) rollout.StableFacts {
	atom, history := observed.Atom, observed.History
	relation := child.RelationOf(atom, observed.Live[workload.RefOf(atom)])
	facts := rollout.StableFacts{
		LastGood: rollout.RevisionID(history.LastGood), Size: ptr.Deref(wanted.Replicas(), 1), NeverServed: history.LastGood == nil,
		IsRolledBack: history.Rollback != nil, IsAdopting: relation == child.Adoptable, IsTaken: relation.IsTaken(),
	}
	if running := workload.Live(atom, observed.Live); running != nil {
		facts.Size = ptr.Deref(wanted.Replicas(), ptr.Deref(running.Replicas(), 1))
		progress := running.Progress()
		isFailing := progress.Started && progress.DeadlineExceeded || status.OfRollout(running, observed.PodFailure).Reason != v2.ReasonRollingOut
		facts.NeverServed = facts.NeverServed && running.Status().AvailableReplicas == 0 && !workload.HasRolledOut(running) && isFailing
		facts.ShouldRollBack = history.IsRollbackDue(running, observed.UnfinishedSince, now) && len(observed.MissingSources) == 0
	}
	return facts
}

func canaryFacts(observed Observed) rollout.CanaryFacts {
	facts, running := rollout.CanaryFacts{Exists: len(observed.Canary()) > 0}, observed.CanaryDeployment()
	if running == nil {
		return facts
	}
	facts.ID, facts.Size = running.Selector().MatchLabels[v2.CanaryIDLabel], ptr.Deref(running.Replicas(), 1)
	facts.Ready, facts.Available = running.Status().ReadyReplicas, running.Status().AvailableReplicas
	if refusal := running.Progress().Refusal; refusal != "" {
		facts.Trouble = v2.ReasonPodsRefused + ": " + refusal
	} else {
		facts.Trouble = describe(observed.CanaryFailure)
	}
	for _, pod := range observed.Pods() {
		if pod.Terminating || pod.Controller().Workload() != running.Name() || pod.Labels.Get(v2.CanaryIDLabel) != facts.ID {
			continue
		}
		if crash := crashOf(pod); crash != "" {
			facts.Crash = fmt.Sprintf("%s (pod %s)", crash, pod.Name)
		}
	}
	return facts
}

func crashOf(pod *podcache.Pod) string {
	if failure := pod.Failure(); failure.Reason == v2.ReasonCrashLoopBackOff || failure.Reason == v2.ReasonOOMKilled || pod.LastExit() != "" {
		return cmp.Or(describe(failure), pod.LastExit())
	}
	return ""
}

func describe(failure podcache.Failure) string {
	if failure.Reason == "" {
		return ""
	}
	return failure.Reason + ": " + failure.Message
}

func routeFacts(observed Observed, twins *canary.Canary) rollout.RouteFacts {
	facts := rollout.RouteFacts{AreFollowed: true}
	for _, object := range observed.Live {
		if route, ok := object.(*gatewayv1.HTTPRoute); ok && child.RelationOf(observed.Atom, route).IsWritable() {
			isFollowed, isRefused := canary.Answers(route)
			facts.Exist, facts.LeadToCanary = true, facts.LeadToCanary || canary.WeightOf(route) > 0
			facts.AreFollowed, facts.AreRefused = facts.AreFollowed && isFollowed, facts.AreRefused || isRefused && canary.WeightOf(route) > 0
		}
	}
	if twins != nil {
		for _, ref := range twins.Routes {
			facts.Weights = append(facts.Weights, canary.WeightOf(observed.Live[ref]))
		}
	}
	return facts
}

// exitMessage is how a Job's condition gives the exit code.
var exitMessage = regexp.MustCompile(`^Container (\S+) for pod \S+ failed with exit code (-?\d+).*`)

func jobFacts(job *batchv1.Job, pod HookPod) rollout.JobFacts {
	end := workload.EndOf(job)
	facts := rollout.JobFacts{
		Name: job.Name, Revision: job.Labels[v2.RevisionLabel], IsBefore: job.Labels[v2.BeforeLabel] != "", Result: workload.ResultOf(job),
		HasStarted: pod.IsReady && end.Type == "", Trouble: describe(pod.Failure),
		IsStuck: pod.Failure.Reason != "" && pod.Failure.Reason != v2.ReasonPodNotReady,
		Cause:   exitMessage.ReplaceAllString(end.Message, "container $1 exited with code $2"), HasLog: pod.Exists,
	}
	if job.Status.StartTime != nil && end.Type != "" {
		facts.Duration = end.LastTransitionTime.Sub(job.Status.StartTime.Time)
	}
	return facts
}

func beforePod(observed Observed) string {
	mark, pods := render.Mark(observed.Atom.Name), observed.Pods()
	if i := slices.IndexFunc(pods, func(pod *podcache.Pod) bool { return !pod.Finished && pod.Labels.Get(v2.BeforeLabel) == mark }); i >= 0 {
		return pods[i].Name
	}
	return ""
}
