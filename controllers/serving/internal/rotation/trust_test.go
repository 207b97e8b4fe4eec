package rotation

import (
	"bytes"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestTrustCountsFromWhenTheCAWasSeenTrusted(t *testing.T) {
	// Each letter is a CA, and each word a CA bundle.
	type look struct {
		at          time.Duration
		ca, bundles string
	}
	for name, tc := range map[string]struct {
		age   time.Duration
		looks []look
		want  time.Duration
	}{
		"a start under an established CA": {day, []look{{0, "a", "a a"}}, trustDelay},
		"a start under a new CA":          {time.Second, []look{{0, "a", "a a"}}, 0},
		"a start with a slow clock":       {-time.Minute, []look{{0, "a", "a a"}}, 0},
		"a start during a rotation":       {day, []look{{0, "b", "ba ba"}}, 0},
		"a start before it is there":      {day, []look{{0, "b", "b a"}, {time.Second, "b", "b b"}}, 0},
		"time under the same CA":          {day, []look{{0, "b", "ba ba"}, {time.Minute, "b", "ba b"}}, time.Minute},
		"another replica's CA":            {day, []look{{0, "a", "a a"}, {time.Hour, "b", "ba ba"}}, 0},
		"a CA that is not written":        {day, []look{{0, "b", "ba a"}, {time.Hour, "b", "ba a"}}, 0},
		"a CA that is written late":       {day, []look{{0, "b", "ba a"}, {time.Hour, "b", "ba ba"}, {time.Hour + time.Second, "b", "ba ba"}}, time.Second},
		"a bundle that lost the CA":       {day, []look{{0, "a", "a a"}, {time.Hour, "a", "a x"}, {2 * time.Hour, "a", "a ax"}}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var timer trustTimer
			var got time.Duration
			start := time.Now()
			for _, look := range tc.looks {
				got = timer.observe([]byte(look.ca), tc.age, bytes.Fields([]byte(look.bundles)), start.Add(look.at))
			}
			NewWithT(t).Expect(got).To(Equal(tc.want))
		})
	}
}

func TestTheOldCAIsTrustedOnlyDuringTheOverlap(t *testing.T) {
	g := NewWithT(t)
	ca := []byte("new")
	both := bundleFor(ca, []byte("old"), 0)
	g.Expect(string(both)).To(Equal("newold"))
	g.Expect(bundleFor(ca, both, trustOverlap-time.Second)).To(Equal(both))
	g.Expect(bundleFor(ca, both, trustOverlap)).To(Equal(ca))
}
