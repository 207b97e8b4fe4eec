package workload_test

import (
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

func TestLatestOf(t *testing.T) {
	const finished = `ReplicaSet "web-old" has successfully progressed.`
	for name, tc := range map[string]struct {
		reason, message string
		updated         int32
		pods, want      []string
	}{
		"the condition names the latest":  {"ReplicaSetUpdated", `ReplicaSet "web-new" is progressing.`, 1, []string{"old", "new"}, []string{"new"}},
		"it names none":                   {"DeploymentPaused", "Deployment is paused", 1, []string{"old", "new"}, []string{"old", "new"}},
		"pods are lost outside a rollout": {"NewReplicaSetAvailable", finished, 2, []string{"old"}, []string{"old"}},
		"it has missed a rollout's start": {"NewReplicaSetAvailable", finished, 1, []string{"old", "new"}, []string{"new"}},
		"it has missed the whole of one":  {"NewReplicaSetAvailable", finished, 2, []string{"new"}, []string{"new"}},
	} {
		t.Run(name, func(t *testing.T) {
			running := workload.Of(&appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Status: appsv1.DeploymentStatus{
				Replicas: 2, UpdatedReplicas: tc.updated,
				Conditions: []appsv1.DeploymentCondition{{Type: appsv1.DeploymentProgressing, Reason: tc.reason, Message: tc.message}},
			}})
			var got []string
			for _, pod := range running.LatestOf(podsOf(tc.pods)) {
				got = append(got, pod.Name)
			}
			NewWithT(t).Expect(got).To(Equal(tc.want))
		})
	}
}

func podsOf(hashes []string) (pods []*podcache.Pod) {
	for _, hash := range hashes {
		owner := metav1.OwnerReference{Kind: "ReplicaSet", Name: "web-" + hash, Controller: new(true)}
		pods = append(pods, podcache.Slim(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: hash, OwnerReferences: []metav1.OwnerReference{owner}}}))
	}
	return pods
}
