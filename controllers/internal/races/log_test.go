package races_test

import (
	"testing"

	"github.com/go-logr/logr/funcr"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/atom-operator/atom-operator/controllers/internal/races"
)

func TestOnlyAHarmlessLostRaceIsNoError(t *testing.T) {
	leases := coordinationv1.Resource("leases")
	terminating := apierrors.NewForbidden(corev1.Resource("events"), "a", nil)
	terminating.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: corev1.NamespaceTerminatingCause}}
	for _, test := range []struct {
		logger string
		err    error
		want   string
	}{
		{"leaderelection", apierrors.NewAlreadyExists(leases, "a"), "Another replica"},
		{"leaderelection", apierrors.NewConflict(leases, "a", nil), "Another replica"},
		{"leaderelection", apierrors.NewForbidden(leases, "a", nil), `"error"=`},
		{"events", terminating, "too late"},
		{"events", apierrors.NewNotFound(corev1.Resource("namespaces"), "a"), "too late"},
		{"events", apierrors.NewForbidden(corev1.Resource("events"), "a", nil), `"error"=`},
		{"atom", apierrors.NewConflict(leases, "a", nil), `"error"=`},
	} {
		var lines []string
		logger := races.Quiet(funcr.New(func(_, line string) { lines = append(lines, line) }, funcr.Options{}))
		logger.WithName(test.logger).WithValues("lock", "a").Error(test.err, "failed")
		NewWithT(t).Expect(lines).To(ConsistOf(ContainSubstring(test.want)), "%s: %v", test.logger, test.err)
	}
}
