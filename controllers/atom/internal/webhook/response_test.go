package webhook

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
)

func answerTo(errs ...error) *metav1.Status {
	var trials []trial
	for _, err := range errs {
		trials = append(trials, trial{fixture.Children(fixture.Atom(), nil).Desired[0], child.Trial{Err: err}})
	}
	return presentable(verdict("web", trials, nil)).Result
}

func wrongFields(errs ...*field.Error) error {
	return apierrors.NewInvalid(schema.GroupKind{}, "web", errs)
}

func TestVerdictKeepsTheClass(t *testing.T) {
	var (
		wrong    = wrongFields(field.Invalid(field.NewPath("spec", "selector"), "a", "field is immutable"))
		quota    = apierrors.NewForbidden(schema.GroupResource{}, "web", errors.New("exceeded quota"))
		overload = apierrors.NewTooManyRequests("later", 1)
		policy   = &apierrors.StatusError{ErrStatus: metav1.Status{
			Code: http.StatusUnprocessableEntity, Reason: metav1.StatusReasonInvalid, Message: "the team is immutable, an immutable\nfield",
			Details: &metav1.StatusDetails{Causes: []metav1.StatusCause{{Message: "denied"}}},
		}}
	)
	for name, test := range map[string]struct {
		errs []error
		want int32
	}{
		"no error":                {[]error{nil}, http.StatusOK},
		"a wrong field":           {[]error{nil, wrong}, http.StatusUnprocessableEntity},
		"a quota":                 {[]error{quota}, http.StatusForbidden},
		"a policy's denial":       {[]error{policy}, http.StatusForbidden},
		"a webhook's denial":      {[]error{apierrors.NewBadRequest("denied")}, http.StatusForbidden},
		"wrong and forbidden":     {[]error{wrong, quota}, http.StatusForbidden},
		"passing and forbidden":   {[]error{overload, quota}, http.StatusForbidden},
		"wrong and passing":       {[]error{wrong, overload}, http.StatusTooManyRequests},
		"a conflict":              {[]error{apierrors.NewConflict(schema.GroupResource{}, "web", errors.New("modified"))}, http.StatusServiceUnavailable},
		"a webhook that is down":  {[]error{apierrors.NewInternalError(errors.New("failed calling webhook"))}, http.StatusInternalServerError},
		"the server's timeout":    {[]error{apierrors.NewTimeoutError("slow", 0)}, http.StatusGatewayTimeout},
		"our deadline":            {[]error{context.DeadlineExceeded}, http.StatusGatewayTimeout},
		"a connection that broke": {[]error{errors.New("EOF")}, http.StatusServiceUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			g, result := NewWithT(t), answerTo(test.errs...)
			g.Expect(result.Code).To(Equal(test.want))
			// This is what makes Flux delete an object that it is told to force.
			saysImmutable := regexp.MustCompile(`is\simmutable|immutable\sfield`).MatchString(result.Message)
			sent := &apierrors.StatusError{ErrStatus: *result}
			g.Expect(saysImmutable || apierrors.IsInvalid(sent) || apierrors.IsConflict(sent)).To(Equal(test.want == http.StatusUnprocessableEntity))
		})
	}
}

func TestErrorsAreBoundedAndPrintable(t *testing.T) {
	g := NewWithT(t)
	var errs field.ErrorList
	for i := range 50 {
		errs = append(errs, field.Invalid(field.NewPath("spec", "\x1b[2J").Index(i), strings.Repeat("é", 5000), "the \x07reason"))
	}
	result := answerTo(wrongFields(errs...))
	g.Expect(result.Details.Causes).To(HaveLen(10))
	g.Expect(result.Details.Causes).To(HaveEach(And(HaveField("Field", ContainSubstring(`\x1b`)), HaveField("Message", ContainSubstring(`the \areason`)))))
	g.Expect(result.Message).To(HaveSuffix("(and 40 more errors)"))
	g.Expect(len(result.Message)).To(BeNumerically("<", 12000))
}

func TestWarningsAreBoundedAndPrintable(t *testing.T) {
	g := NewWithT(t)
	warnings := presentable(admission.Allowed("").WithWarnings(slices.Repeat([]string{"a\x1b\nb"}, 100)...)).Warnings
	g.Expect(warnings).To(Equal(append(slices.Repeat([]string{`a\x1b b`}, 15), "and 85 more warnings")))
}
