package inspect

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// Pods is what a workload of either kind says of its pods.
type Pods struct {
	Selector *metav1.LabelSelector
	Template *corev1.PodTemplateSpec
	owner    podcache.Workload
}

// PodsOf takes a Deployment or a StatefulSet.
func PodsOf(object client.Object) Pods {
	running := workload.Of(object)
	return Pods{running.Selector(), running.Template(), running.Name()}
}

// Has reports whether the workload runs the pod. Its selector may match others' too.
func (p Pods) Has(pod *corev1.Pod) bool { return podcache.Slim(pod).Controller().Workload() == p.owner }

// PodFailure returns what keeps a pod from running, as one of an Atom's reasons, or nothing.
func PodFailure(pod *corev1.Pod) (reason, message string) {
	failure := podcache.Slim(pod).Failure()
	return failure.Reason, failure.Message
}
