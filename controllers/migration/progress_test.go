package migration

import (
	"context"
	"errors"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	olmconditions "github.com/operator-framework/operator-lib/conditions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestOnlyNewGroundCountsAsProgress(t *testing.T) {
	g, now := NewWithT(t), time.Now()
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{UID: "crd", Generation: 1}}
	p := &progress{}
	p.follow(crd, now, time.Second)
	g.Expect(p.nextStep.Remaining(now)).To(Equal(time.Second))
	p.addPage(page{keys: make([]client.ObjectKey, 3), next: "more", remaining: 4}, []failure{{client.ObjectKey{Name: "a"}, errors.New("no")}})
	p.stepped(nil, now)
	g.Expect(p.String()).To(Equal("2 rewritten, 5 to go; cannot rewrite a: no"))

	crd.Generation++
	now = now.Add(stuckAfter)
	p.follow(crd, now, time.Second)
	g.Expect(p.rewritten).To(BeZero())
	p.addPage(page{keys: make([]client.ObjectKey, 2), next: "more"}, nil)
	p.stepped(nil, now)
	g.Expect(p.isStuck(now)).To(BeTrue())

	p.addPage(page{keys: make([]client.ObjectKey, 1)}, nil)
	p.stepped(nil, now)
	g.Expect(p.isStuck(now)).To(BeFalse())
}

func TestForgottenFailuresRepeatThePass(t *testing.T) {
	g, p := NewWithT(t), &progress{}
	p.addPage(page{keys: make([]client.ObjectKey, maxFailed+1)}, make([]failure, maxFailed+1))
	g.Expect(p.failed).To(HaveLen(maxFailed))
	g.Expect(p.addRetry(nil)).To(Succeed())
	g.Expect(p.listed).To(BeFalse())
}

// olmCondition stands in for OLM's, which only a pod under OLM can reach.
type olmCondition struct{ metav1.Condition }

func (c *olmCondition) Get(context.Context) (*metav1.Condition, error) { return &c.Condition, nil }

func (c *olmCondition) Set(_ context.Context, status metav1.ConditionStatus, options ...olmconditions.Option) error {
	c.Status = status
	for _, option := range options {
		option(&c.Condition)
	}
	return nil
}

func TestAStuckMigrationStopsHoldingUpgrades(t *testing.T) {
	g, now, upgradeable := NewWithT(t), time.Now(), &olmCondition{}
	r := reporter{recorder: &events.FakeRecorder{}, upgradeable: upgradeable}
	p := &progress{best: milestone{7, now}, lastError: failure{client.ObjectKey{Namespace: "a", Name: "b"}, errors.New("no")}}

	r.underway(t.Context(), &apiextensionsv1.CustomResourceDefinition{}, p, now.Add(5*time.Minute-time.Second))
	g.Expect(upgradeable.Status).To(Equal(metav1.ConditionFalse))
	r.underway(t.Context(), &apiextensionsv1.CustomResourceDefinition{}, p, now.Add(5*time.Minute))
	g.Expect(upgradeable.Condition).To(And(HaveField("Status", metav1.ConditionTrue), HaveField("Message", ContainSubstring("cannot rewrite a/b: no"))))

	restarted := reporter{upgradeable: upgradeable}
	g.Expect(restarted.lastMilestone(t.Context())).To(Equal(milestone{7, now.UTC().Truncate(time.Second)}))
	g.Expect(r.idle(t.Context(), "crd")).To(Succeed())
	g.Expect(restarted.lastMilestone(t.Context())).To(BeZero())
}
