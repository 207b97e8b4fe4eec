package election_test

import (
	"testing"

	"github.com/go-logr/logr/funcr"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/atom-operator/atom-operator/controllers/internal/election"
)

func TestOnlyALostRaceForTheLeaseIsNoError(t *testing.T) {
	leases := coordinationv1.Resource("leases")
	for _, test := range []struct {
		logger string
		err    error
		want   string
	}{
		{"leaderelection", apierrors.NewAlreadyExists(leases, "a"), "Another replica"},
		{"leaderelection", apierrors.NewConflict(leases, "a", nil), "Another replica"},
		{"leaderelection", apierrors.NewForbidden(leases, "a", nil), `"error"=`},
		{"atom", apierrors.NewConflict(leases, "a", nil), `"error"=`},
	} {
		var lines []string
		logger := election.Quiet(funcr.New(func(_, line string) { lines = append(lines, line) }, funcr.Options{}))
		logger.WithName(test.logger).WithValues("lock", "a").Error(test.err, "failed")
		NewWithT(t).Expect(lines).To(ConsistOf(ContainSubstring(test.want)), "%s: %v", test.logger, test.err)
	}
}
