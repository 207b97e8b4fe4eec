package podlabeler

import (
	"testing"

	. "github.com/onsi/gomega"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

func TestADryRunCountsAPodThatIsSkippedOnlyInPartAsChanging(t *testing.T) {
	var part, total tally
	part.add("web", plan.Outcome{Matched: true, Pending: map[string]string{"a": "1"}, Skips: []plv1.Skip{{Key: "b"}}})
	total.addNamespace("shop", &part)
	NewWithT(t).Expect(conditionOf(&plv1.PodLabeler{Spec: plv1.PodLabelerSpec{DryRun: true}}, &total).Message).
		To(Equal("of 1 matching pods, 1 would change and 1 would have a label skipped"))
}
