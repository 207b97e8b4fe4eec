package fielderrors_test

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/atom-operator/atom-operator/controllers/internal/fielderrors"
)

func TestCap(t *testing.T) {
	g := NewWithT(t)
	short := field.ErrorList{field.Invalid(field.NewPath("a"), "b", "c")}
	g.Expect(fielderrors.Cap(nil)).To(BeEmpty())
	g.Expect(fielderrors.Cap(short)).To(Equal(short))

	vast := strings.Repeat("\x1b", 1<<10)
	capped := fielderrors.Cap(slices.Repeat(field.ErrorList{field.Invalid(field.NewPath("a").Key(vast), field.ErrorType(vast), vast)}, 25))
	g.Expect(capped).To(HaveLen(fielderrors.Max))
	g.Expect(capped[0].Error()).To(And(Not(ContainSubstring("\x1b")), Satisfy(func(text string) bool { return len(text) < 1000 })))
	g.Expect(capped[fielderrors.Max-1].Detail).To(HaveSuffix("(and 15 more errors)"))
}
