package observe

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
)

func TestChangesThatNeverEndStillRollOut(t *testing.T) {
	g, atom, source := NewWithT(t), fixture.Atom(), reload.Source{Kind: "ConfigMap", Name: "a"}
	var tracked changes
	var settled []int
	for second := range 40 {
		now := fixture.Now.Add(time.Duration(second) * time.Second)
		settlesAt, err := tracked.track(atom, reload.Sources{source: true}, map[reload.Source]string{source: fmt.Sprint(second)}, now)
		if g.Expect(err).NotTo(HaveOccurred()); !settlesAt.After(now) {
			settled = append(settled, second)
		}
	}
	g.Expect(settled).To(Equal([]int{0, 16, 32}))
}
