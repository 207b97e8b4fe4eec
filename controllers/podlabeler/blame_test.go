package podlabeler

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func TestBlame(t *testing.T) {
	refusing := func(bad ...string) func([]string) error {
		return func(keys []string) error {
			if i := slices.IndexFunc(keys, func(key string) bool { return slices.Contains(bad, key) }); i >= 0 {
				return apierrors.NewBadRequest("no " + keys[i])
			}
			return nil
		}
	}
	always := func(err error) func([]string) error { return func([]string) error { return err } }
	inPairs := func(keys []string) error {
		if slices.Contains(keys, "a") != slices.Contains(keys, "b") {
			return apierrors.NewBadRequest("a and b go together")
		}
		return refusing("c")(keys)
	}
	var many []string
	for i := range 64 {
		many = append(many, fmt.Sprint(i))
	}
	two := [][]string{{"a", "b"}, {"c"}}

	for name, tc := range map[string]struct {
		byRule [][]string
		policy func([]string) error
		blamed string
		trials int
	}{
		"the only key":           {[][]string{{"a"}}, refusing("a"), "a", 0},
		"one rule's key":         {two, refusing("c"), "c", 3},
		"a key of each rule":     {two, refusing("b", "c"), "b c", 5},
		"one key in 64":          {[][]string{many}, refusing("40"), "40", 14},
		"keys that go together":  {two, inPairs, "c", 3},
		"any patch to the pod":   {two, always(apierrors.NewBadRequest("frozen")), "a b c", 1},
		"an overloaded server":   {two, always(apierrors.NewTooManyRequests("later", 1)), "a b c", 0},
		"a webhook that is down": {two, always(apierrors.NewInternalError(errors.New("down"))), "a b c", 0},
	} {
		t.Run(name, func(t *testing.T) {
			g, trials := NewWithT(t), 0
			blamed := blame(tc.byRule, tc.policy(slices.Concat(tc.byRule...)), func(keys []string) error { trials++; return tc.policy(keys) })
			g.Expect(strings.Join(slices.Sorted(maps.Keys(blamed)), " ")).To(Equal(tc.blamed))
			g.Expect(trials).To(Equal(tc.trials))
		})
	}

	t.Run("trials that do not repeat the refusal", func(t *testing.T) {
		for _, answer := range []error{nil, errors.New("connection reset")} {
			NewWithT(t).Expect(blame(two, apierrors.NewBadRequest("no"), always(answer))).To(HaveLen(3))
		}
	})
}
