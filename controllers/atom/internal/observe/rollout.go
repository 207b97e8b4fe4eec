package observe

import (
	"context"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// observeRollout finds out how the pods of a canary, and of the Jobs of spec.rollout, fare.
func (o *Observer) observeRollout(ctx context.Context, observed *plan.Observed, now time.Time) {
	if canary := observed.CanaryDeployment(); canary != nil {
		unready := o.pods.Unready(observed.Atom.Namespace, canary.Name())
		observed.CanaryFailure = o.podFailure(ctx, canary, unready, now)
		observed.NeedsPolling = observed.NeedsPolling || mayChangeUnseen(unready, observed.CanaryFailure)
	}
	observed.HookPods = map[string]plan.HookPod{}
	for _, job := range observed.Hooks() {
		if result := workload.ResultOf(job); result != v2.JobSucceeded {
			pod := o.hookPod(ctx, job, observed.Pods(), now)
			observed.HookPods[job.Name], observed.NeedsPolling = pod, observed.NeedsPolling || result == v2.JobRunning && !pod.IsReady
		}
	}
}

func (o *Observer) hookPod(ctx context.Context, job *batchv1.Job, pods []*podcache.Pod, now time.Time) plan.HookPod {
	isSlow := workload.ResultOf(job) == v2.JobRunning && now.Sub(job.CreationTimestamp.Time) >= slowStart
	i := slices.IndexFunc(pods, func(pod *podcache.Pod) bool { return pod.Controller().UID == job.UID })
	if i < 0 && isSlow {
		return plan.HookPod{Failure: o.refusal(ctx, job)}
	} else if i < 0 {
		return plan.HookPod{}
	}
	pod := plan.HookPod{Exists: !pods[i].Terminating, IsReady: pods[i].Ready}
	switch failure := pods[i].Failure(); {
	case pod.IsReady || failure.Reason == v2.ReasonCrashLoopBackOff:
		// The Job has the exit code.
	case failure.Reason != "":
		pod.Failure = failure
	case isSlow && !pods[i].Finished:
		pod.Failure = o.lastWarning(ctx, pods[i])
	}
	return pod
}
