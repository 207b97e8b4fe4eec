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
	var warnings corev1.EventList
	err := o.apiServer.List(ctx, &warnings, client.InNamespace(pod.Namespace),
		client.MatchingFields{"involvedObject.uid": string(pod.UID), "type": corev1.EventTypeWarning, "source": "kubelet"})
	if err != nil {
		log.FromContext(ctx).Error(err, "Could not read a pod's Events", "pod", pod.Name)
	}
	if len(warnings.Items) == 0 {
		return podcache.Failure{}
	}
	latest := slices.MaxFunc(warnings.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
	return inPod(podcache.Failure{Reason: v2.ReasonPodNotReady, Message: latest.Message}, pod)
}

func inPod(failure podcache.Failure, pod *podcache.Pod) podcache.Failure {
	failure.Message = fmt.Sprintf("%s (pod %s)", failure.Message, pod.Name)
	return failure
}
