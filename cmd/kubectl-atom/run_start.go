package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// startPollInterval paces a poll, since what holds a pod up is spread over the Job, the pod and the Events of both.
const startPollInterval = 500 * time.Millisecond

// awaitStart returns the Job's pod once the command runs or has run. It gives up at once where waiting would not help.
func (o *runOptions) awaitStart(ctx context.Context, kube *cluster, job *batchv1.Job) (pod *corev1.Pod, err error) {
	var said string
	err = wait.PollUntilContextTimeout(ctx, startPollInterval, o.startTimeout, true, func(context.Context) (bool, error) {
		var obstacle string
		var err error
		if pod, obstacle, err = startedPod(ctx, kube, job); obstacle != "" && obstacle != said {
			said = obstacle
			o.remarkf("Waiting to start: %s", obstacle)
		}
		return pod != nil, err
	})
	if wait.Interrupted(err) {
		return nil, fmt.Errorf("the command did not start within %s: %s", o.startTimeout, cmp.Or(said, "its pod is still pending"))
	}
	return pod, err
}

// startedPod returns the pod if the command has started, and otherwise any obstacle that may pass.
func startedPod(ctx context.Context, kube *cluster, job *batchv1.Job) (_ *corev1.Pod, obstacle string, _ error) {
	pods, err := kube.listPods(ctx, labels.SelectorFromSet(job.Spec.Selector.MatchLabels))
	if err != nil {
		return nil, "", err
	}
	if len(pods) == 0 {
		return nil, "", whyNoPod(ctx, kube, job)
	}
	pod := pods[0]
	reason, message := inspect.PodFailure(pod)
	switch {
	case reason == v2.ReasonImagePullBackOff || reason == v2.ReasonCannotStart:
		return nil, "", fmt.Errorf("the command cannot start: %s", message)
	case hasLog(containerStatus(pod, commandContainer(job)), false):
		return pod, "", nil
	case pod.Status.Phase == corev1.PodFailed:
		return nil, "", podFailed(pod)
	case message != "":
		return nil, message, nil
	}
	switch warning := lastWarning(ctx, kube, pod); {
	case warning.Reason == "FailedMount" && strings.HasSuffix(warning.Message, "not found"):
		return nil, "", fmt.Errorf("the command cannot start: %s", warning.Message)
	case warning.Reason == "Failed":
		// The pod's status is about to say the same.
		return nil, "", nil
	default:
		return nil, warning.Message, nil
	}
}

// whyNoPod returns nil while one may yet come.
func whyNoPod(ctx context.Context, kube *cluster, job *batchv1.Job) error {
	if warning := lastWarning(ctx, kube, job); warning.Message != "" {
		return fmt.Errorf("the command cannot start: %s", warning.Message)
	}
	return kube.Get(ctx, client.ObjectKeyFromObject(job), &batchv1.Job{})
}

func podFailed(pod *corev1.Pod) error {
	for _, status := range pod.Status.InitContainerStatuses {
		if exit := status.State.Terminated; exit != nil && exit.ExitCode != 0 && pod.Status.Message == "" {
			return fmt.Errorf("init container %s exited with code %d; --keep leaves its log", status.Name, exit.ExitCode)
		}
	}
	return fmt.Errorf("pod %s failed: %s %s", pod.Name, pod.Status.Reason, pod.Status.Message)
}

// lastWarning is zero if there is none, or Events cannot be read: the command can run without.
func lastWarning(ctx context.Context, kube *cluster, object client.Object) corev1.Event {
	var events corev1.EventList
	about := client.MatchingFields{"involvedObject.uid": string(object.GetUID()), "type": corev1.EventTypeWarning}
	if kube.List(ctx, &events, client.InNamespace(object.GetNamespace()), about) != nil || len(events.Items) == 0 {
		return corev1.Event{}
	}
	return slices.MaxFunc(events.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
}
