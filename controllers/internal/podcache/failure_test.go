package podcache

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestFailure(t *testing.T) {
	waiting := func(reason, message string) corev1.ContainerState {
		return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
	}
	exited := func(reason string, code int32, ran time.Duration) corev1.ContainerState {
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
			Reason: reason, ExitCode: code, Message: "no such file", FinishedAt: metav1.NewTime(time.Time{}.Add(ran)),
		}}
	}
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	const cannotPull, crashing = `ImagePullBackOff container app cannot pull image "a:1": denied`, "CrashLoopBackOff container app keeps exiting with code 3"

	for name, tc := range map[string]struct {
		now, last corev1.ContainerState
		ready     bool
		want      string
	}{
		"starting":           {now: waiting("ContainerCreating", ""), want: " "},
		"a failed pull":      {now: waiting("ErrImagePull", "rpc error: code = NotFound desc = denied"), want: cannotPull},
		"between pulls":      {now: waiting("ImagePullBackOff", `Back-off pulling image "a:1": ErrImagePull: denied`), want: cannotPull},
		"a missing Secret":   {now: waiting("CreateContainerConfigError", `secret "db" not found`), want: `CannotStart container app: secret "db" not found`},
		"a missing command":  {now: waiting("CrashLoopBackOff", ""), last: exited("StartError", 128, 0), want: "CannotStart container app: no such file"},
		"just crashed":       {now: exited("Error", 3, time.Second), want: crashing},
		"between crashes":    {now: waiting("CrashLoopBackOff", "back-off 10s"), last: exited("Error", 3, time.Second), want: crashing},
		"about to crash":     {now: running, last: exited("Error", 3, time.Second), want: crashing},
		"recovered":          {now: running, last: exited("Error", 3, time.Second), ready: true, want: " "},
		"one crash in a day": {now: running, last: exited("Error", 3, 24*time.Hour), want: " "},
		"completed":          {now: exited("Completed", 0, time.Second), want: " "},
		"out of memory": {now: waiting("CrashLoopBackOff", ""), last: exited("OOMKilled", 137, time.Second),
			want: "OOMKilled container app ran out of memory; raise its resources.limits.memory"},
	} {
		t.Run(name, func(t *testing.T) {
			got := failureOf(&corev1.Pod{Status: corev1.PodStatus{InitContainerStatuses: []corev1.ContainerStatus{
				{Name: "app", Image: "a:1", State: tc.now, LastTerminationState: tc.last, Ready: tc.ready},
			}}})
			NewWithT(t).Expect(got.Reason + " " + got.Message).To(Equal(tc.want))
		})
	}
}
