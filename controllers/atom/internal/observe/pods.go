package observe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// +kubebuilder:rbac:groups="",resources=events,verbs=list

// slowStart is how long a pod may be unready, with no cause in its status, before its Events are read.
const slowStart = 10 * time.Second

// podFailure finds out why unready pods of the latest revision are so. It reads nothing for pods that are merely starting.
func (o *Observer) podFailure(ctx context.Context, running workload.Workload, pods []*podcache.Pod, now time.Time) podcache.Failure {
	hasCause := func(pod *podcache.Pod) bool {
		failure := pod.Failure()
		return failure.Reason != "" && (failure.Expires == 0 || failure.Expires > now.Unix())
	}
	isStarting := func(pod *podcache.Pod) bool { return !hasCause(pod) && now.Sub(time.Unix(pod.Created, 0)) < slowStart }
	failing, err := running.LatestOf(ctx, o.apiServer, slices.DeleteFunc(slices.Clone(pods), isStarting))
	if err != nil {
		log.FromContext(ctx).Error(err, "Could not tell which pods are of the latest revision")
	}
	if len(failing) == 0 {
		return podcache.Failure{}
	}
	if i := slices.IndexFunc(failing, hasCause); i >= 0 {
		return inPod(failing[i].Failure(), failing[i])
	}
	return o.lastWarning(ctx, slices.MinFunc(failing, func(a, b *podcache.Pod) int { return cmp.Compare(a.Created, b.Created) }))
}

// mayChangeUnseen is true unless a pod's status gives a cause that holds until the status changes. Events are not watched.
func mayChangeUnseen(pods []*podcache.Pod, failure podcache.Failure) bool {
	return len(pods) > 0 && (failure.Reason == "" || failure.Reason == v2.ReasonPodNotReady || failure.Expires != 0)
}

// lastWarning finds what the kubelet reports only in Events, such as a volume's missing Secret or a failing probe.
func (o *Observer) lastWarning(ctx context.Context, pod *podcache.Pod) podcache.Failure {
	latest := o.lastEvent(ctx, pod.Namespace, client.MatchingFields{"involvedObject.uid": string(pod.UID), "type": corev1.EventTypeWarning, "source": "kubelet"})
	if latest == nil {
		return podcache.Failure{}
	}
	return inPod(podcache.Failure{Reason: v2.ReasonPodNotReady, Message: latest.Message}, pod)
}

// refusal finds why a workload's controller could not make a pod since the workload was last written.
func (o *Observer) refusal(ctx context.Context, running client.Object) podcache.Failure {
	latest := o.lastEvent(ctx, running.GetNamespace(), client.MatchingFields{"involvedObject.uid": string(running.GetUID()), "reason": "FailedCreate"})
	if applied, _ := ownership.Ours(running.GetManagedFields()); latest == nil || latest.LastTimestamp.Before(applied.Time) {
		return podcache.Failure{}
	}
	return podcache.Failure{Reason: v2.ReasonPodsRefused, Message: latest.Message}
}

// lastEvent returns nil if there is none, or they cannot be read.
func (o *Observer) lastEvent(ctx context.Context, namespace string, fields client.MatchingFields) *corev1.Event {
	var events corev1.EventList
	if err := o.apiServer.List(ctx, &events, client.InNamespace(namespace), fields); err != nil {
		log.FromContext(ctx).Error(err, "Could not read Events", "fields", fields)
	}
	if len(events.Items) == 0 {
		return nil
	}
	return new(slices.MaxFunc(events.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) }))
}

func inPod(failure podcache.Failure, pod *podcache.Pod) podcache.Failure {
	failure.Message = fmt.Sprintf("%s (pod %s)", failure.Message, pod.Name)
	return failure
}
