package podcache

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Failure is what a pod's status says keeps it from running. It is zero if the
// status says nothing, and stays the same as the kubelet retries.
type Failure struct {
	Reason, Message string
	// Expires, if not zero, is the Unix time at which a restarted container has run
	// long enough for its last exit to be no explanation.
	Expires int64
}

func failureOf(pod *corev1.Pod) Failure {
	if scheduled := condition(pod, corev1.PodScheduled); scheduled.Status == corev1.ConditionFalse {
		return Failure{Reason: v2.ReasonUnschedulable, Message: cmp.Or(scheduled.Message, scheduled.Reason)}
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if failure := cmp.Or(cannotStart(container), keepsExiting(container)); failure != (Failure{}) {
			if running := container.State.Running; running != nil {
				failure.Expires = running.StartedAt.Add(time.Minute).Unix()
			}
			return failure
		}
	}
	return Failure{}
}

// pullPreamble is what the kubelet puts before the cause, differently in each phase of a retry.
var pullPreamble = regexp.MustCompile(`^(Back-off pulling image "[^"]*"(: )?)?(ErrImagePull: )?(rpc error: code = \w+ desc = )?` +
	`(failed to pull and unpack image "[^"]*": )?(failed to resolve reference "[^"]*": )?`)

func cannotStart(container corev1.ContainerStatus) Failure {
	waiting := container.State.Waiting
	if waiting == nil {
		return Failure{}
	}
	switch waiting.Reason {
	case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError", "RegistryUnavailable":
		message := fmt.Sprintf("container %s cannot pull image %q", container.Name, container.Image)
		if cause := pullPreamble.ReplaceAllString(waiting.Message, ""); cause != "" {
			message += ": " + cause
		}
		return Failure{Reason: v2.ReasonImagePullBackOff, Message: message}
	case "CreateContainerConfigError", "CreateContainerError", "RunContainerError":
		return Failure{Reason: v2.ReasonCannotStart, Message: fmt.Sprintf("container %s: %s", container.Name, waiting.Message)}
	default:
		return Failure{}
	}
}

// stableRun is how long a container must run for the kubelet to forget its crashes.
const stableRun = 10 * time.Minute

func keepsExiting(container corev1.ContainerStatus) Failure {
	exit := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
	switch {
	case container.Ready || exit == nil:
		return Failure{}
	case exit.Reason == "OOMKilled":
		return Failure{Reason: v2.ReasonOOMKilled, Message: fmt.Sprintf("container %s ran out of memory; raise its resources.limits.memory", container.Name)}
	case exit.Reason == "StartError" || exit.Reason == "ContainerCannotRun":
		return Failure{Reason: v2.ReasonCannotStart, Message: fmt.Sprintf("container %s: %s", container.Name, exit.Message)}
	case exit.FinishedAt.Sub(exit.StartedAt.Time) >= stableRun, exit.ExitCode == 0 && container.RestartCount == 0:
		return Failure{}
	default:
		return Failure{Reason: v2.ReasonCrashLoopBackOff, Message: fmt.Sprintf("container %s keeps exiting with code %d", container.Name, exit.ExitCode)}
	}
}

func lastExitIn(pod *corev1.Pod) string {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		switch exit := container.LastTerminationState.Terminated; {
		case container.RestartCount == 0:
		case exit == nil:
			return fmt.Sprintf("container %s was restarted", container.Name)
		default:
			return fmt.Sprintf("container %s was restarted after it exited with code %d (%s)", container.Name, exit.ExitCode, exit.Reason)
		}
	}
	return ""
}
