package workload_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

const rolling, onDelete = "rollingUpdate: {}", "type: OnDelete"

// statefulSet returns one of three pods, which is going from the revision "current" to "update".
func statefulSet(g Gomega, strategy, status string) *appsv1.StatefulSet {
	set := &appsv1.StatefulSet{}
	g.Expect(yaml.Unmarshal(fmt.Appendf(nil, `{metadata: {name: db, uid: db, generation: 1}, spec: {replicas: 3, updateStrategy: {%s}},
  status: {observedGeneration: 1, replicas: 3, currentRevision: current, updateRevision: update, %s}}`, strategy, status), set)).To(Succeed())
	return set
}

func TestStatefulSetProgress(t *testing.T) {
	for _, test := range []struct {
		strategy, status, remaining string
		hasOnlyLatest               bool
	}{
		{rolling, "updatedReplicas: 3, availableReplicas: 3", "", true},
		{rolling, "updatedReplicas: 3, availableReplicas: 2", "2 of 3 pods are available", false},
		{rolling, "updatedReplicas: 1, availableReplicas: 3", "1 of 3 pods are updated", false},
		{"rollingUpdate: {partition: 2}", "availableReplicas: 3", "0 of 1 pods are updated", false},
		{"rollingUpdate: {partition: 2}", "updatedReplicas: 1, availableReplicas: 3", "", false},
		{onDelete, "availableReplicas: 3", "", false},
	} {
		g := NewWithT(t)
		running := workload.Of(statefulSet(g, test.strategy, test.status))
		g.Expect(running.Progress().Remaining).To(Equal(test.remaining), "%v", test)
		g.Expect(workload.HasOnlyLatest(running)).To(Equal(test.hasOnlyLatest), "%v", test)
	}
}

func TestWhichUnreadyPodIsStuck(t *testing.T) {
	for name, test := range map[string]struct {
		strategy, status, revision   string
		failing, rolledBack, isStuck bool
	}{
		"the latest is left to its deadline":      {rolling, "", "update", true, true, false},
		"one of a template that is gone":          {rolling, "", "gone", false, false, true},
		"an earlier one that is starting":         {rolling, "", "current", false, false, false},
		"an earlier one that the update is for":   {rolling, "", "current", true, false, true},
		"an earlier one beside updated ones":      {rolling, "updatedReplicas: 1", "current", true, false, false},
		"a failed template that became current":   {rolling, "", "current", false, true, true},
		"one that a partition would remake as is": {"rollingUpdate: {partition: 2}", "", "current", true, true, false},
		"one that its place would remake as is":   {"type: RollingUpdate", "currentReplicas: 3", "current", true, true, false},
		"OnDelete leaves it to the user":          {onDelete, "", "gone", true, false, false},
		"but not in a rollback":                   {onDelete, "", "gone", true, true, true},
	} {
		g := NewWithT(t)
		set := statefulSet(g, test.strategy, test.status)
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
			Name: "db-1", Labels: map[string]string{appsv1.StatefulSetRevisionLabel: test.revision},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("StatefulSet"))},
		}}
		if test.failing {
			pod.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff"}}}}
		}
		stuck := workload.Of(set).Stuck([]*podcache.Pod{podcache.Slim(pod)}, test.rolledBack)
		g.Expect(len(stuck) > 0).To(Equal(test.isStuck), name)
	}
}
