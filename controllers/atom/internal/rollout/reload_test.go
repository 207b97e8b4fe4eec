package rollout_test

import (
	"testing"

	. "github.com/onsi/gomega"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
)

func TestReloadRollsOnlyForAChange(t *testing.T) {
	g, settings := NewWithT(t), reload.Source{Kind: reload.ConfigMap, Name: "settings"}
	var running workload.Workload
	// step applies the next workload, and returns what rolls its pods.
	step := func(sources reload.Sources, digest string) string {
		desired := workload.InSpec(fixture.Atom())
		g.Expect(rollout.Reload(desired, running, sources, map[reload.Source]string{settings: digest})).To(Succeed())
		running = desired
		return running.Template().Annotations[v2.ReloadedAnnotation]
	}
	g.Expect(step(reload.Sources{settings: true}, "1")).To(BeEmpty())
	rolled := step(reload.Sources{settings: true}, "2")
	g.Expect(rolled).NotTo(BeEmpty())
	g.Expect(step(reload.Sources{settings: true}, "2")).To(Equal(rolled))
	g.Expect(step(nil, "3")).To(Equal(rolled), "turned off")
	running.Object().SetAnnotations(nil)
	g.Expect(step(nil, "3")).To(Equal(rolled), "the record was lost")
}
