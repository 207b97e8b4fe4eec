package observe

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
)

func TestChangesThatNeverEndStillRollOut(t *testing.T) {
	g, atom, source := NewWithT(t), fixture.Atom(), reload.Source{Kind: "ConfigMap", Name: "a"}
	atom.Spec.ReloadOnChange = true
	atom.Spec.Deployment.Template.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{
		{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: source.Name}}},
	}
	var tracked changes
	var settled []int
	for second := range 40 {
		now := fixture.Now.Add(time.Duration(second) * time.Second)
		settlesAt, err := tracked.track(atom, rollout.History{}, map[reload.Source]string{source: fmt.Sprint(second)}, now)
		if g.Expect(err).NotTo(HaveOccurred()); !settlesAt.After(now) {
			settled = append(settled, second)
		}
	}
	g.Expect(settled).To(Equal([]int{0, 16, 32}))
}
