// Package inspect lets a client, such as `kubectl atom`, see an Atom as the operator does. It writes nothing.
package inspect

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// maxLine is well above any message of the operator's or the API server's.
const maxLine = 8 << 10

// Line makes any text one line that is safe to print on a terminal.
func Line(text string) string { return conditions.Line(text, maxLine) }

// Printable returns a quantity of any size in a format that can spell it. It stops at 1e30.
func Printable(quantity resource.Quantity) resource.Quantity { return podcache.Printable(quantity) }

// TemplateOf points at the pod template of a workload or a CronJob. It is nil for any other child.
func TemplateOf(object client.Object) *corev1.PodTemplateSpec { return workload.TemplateOf(object) }

// ReplicasOf points at a workload's field. It is nil for any other child.
func ReplicasOf(object client.Object) **int32 {
	switch object := object.(type) {
	case *appsv1.Deployment:
		return &object.Spec.Replicas
	case *appsv1.StatefulSet:
		return &object.Spec.Replicas
	default:
		return nil
	}
}
