package apply

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=delete

// deletePods deletes each only as it was seen, so never one that has since become ready or been replaced.
func (p *pass) deletePods(ctx context.Context, pods []*podcache.Pod) {
	if len(pods) == 0 {
		p.memory.stuckPods = attempts{}
		return
	}
	_, p.PodErr = p.try(&p.memory.stuckPods, func() error {
		for _, pod := range pods {
			object := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
			switch err := p.Client.Delete(ctx, object, client.Preconditions{UID: &pod.UID, ResourceVersion: &pod.ResourceVersion}); {
			case err == nil:
				p.ReplacedPods = append(p.ReplacedPods, pod.Name)
			case apierrors.IsConflict(err):
				p.RequeueAfter = backoff.Soonest(p.RequeueAfter, backoff.ConflictDelay)
			case !apierrors.IsNotFound(err):
				return fmt.Errorf("deleting pod %s, which is stuck on an earlier template: %w", pod.Name, err)
			}
		}
		return nil
	})
}
