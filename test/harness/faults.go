package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// Forbid has an admission policy refuse each create and update of the named
// objects, and waits until try shows that it does. It ends with the spec, or when lift is called.
func (e *Env) Forbid(ctx context.Context, group, resource, name string, try func() error) (lift func()) {
	GinkgoHelper()
	return e.ForbidUnless(ctx, "request.operation == 'DELETE'", group, resource, name, try)
}

// ForbidUnless is Forbid for the requests of which a CEL expression is false.
func (e *Env) ForbidUnless(ctx context.Context, expression, group, resource, name string, try func() error) (lift func()) {
	GinkgoHelper()
	policy := fmt.Sprintf(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: forbid-%[3]s}
spec:
	matchConstraints:
		resourceRules: [{apiGroups: [%[1]q], apiVersions: ["*"], resources: [%[2]s], resourceNames: [%[3]s], operations: [CREATE, UPDATE, DELETE]}]
	validations: [{expression: %[4]q, message: a policy forbids this}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: forbid-%[3]s}
spec: {policyName: forbid-%[3]s, validationActions: [Deny]}`, group, resource, name, expression)
	Expect(e.Pipe(ctx, "", policy, "apply")).Error().NotTo(HaveOccurred())
	lift = func() {
		GinkgoHelper()
		Expect(e.Pipe(ctx, "", policy, "delete", "--ignore-not-found")).Error().NotTo(HaveOccurred())
	}
	DeferCleanup(lift)
	Eventually(try).Should(FailWith("a policy forbids this"))
	return lift
}

// ExpireNextListToken answers the operator's next request for a further page as
// the API server does after a compaction, and then closes the channel.
func (e *Env) ExpireNextListToken() <-chan struct{} {
	tokenOf := func(request *http.Request) string { return request.URL.Query().Get("continue") }
	return e.injectOnce(func(request *http.Request) bool { return tokenOf(request) != "" },
		func(request *http.Request, _ http.RoundTripper) (*http.Response, error) {
			expired := apierrors.NewResourceExpired("the continue token is too old")
			expired.ErrStatus.Continue = tokenOf(request)
			return answerWith(expired)
		})
}

// RaceNextApply has the operator's next apply to a path that contains the text
// lose to another writer, and then closes the channel.
func (e *Env) RaceNextApply(text string) <-chan struct{} {
	return e.injectOnce(isApplyTo(text), loseRace)
}

// RaceApplies is RaceNextApply for every such apply, until lift is called.
func (e *Env) RaceApplies(text string) (lift func()) {
	return e.inject(&fault{matches: isApplyTo(text), answer: loseRace})
}

func loseRace(request *http.Request, _ http.RoundTripper) (*http.Response, error) {
	return answerWith(apierrors.NewConflict(schema.GroupResource{}, path.Base(request.URL.Path), errors.New("the object has been modified")))
}

// TimeOutApplies lets the operator's applies to a path that contains the text
// take effect, but answers that they timed out, until lift is called.
func (e *Env) TimeOutApplies(text string) (lift func()) {
	return e.inject(&fault{matches: isApplyTo(text), answer: func(request *http.Request, server http.RoundTripper) (*http.Response, error) {
		lost, err := server.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		defer func() { _ = lost.Body.Close() }()
		return answerWith(apierrors.NewTimeoutError("the request did not complete in time", 0))
	}})
}

// RefuseWrites answers the operator's writes to a path that contains the text
// as an overloaded API server does, until lift is called.
func (e *Env) RefuseWrites(text string) (lift func()) {
	return e.refuse(text, func(method string) bool { return method != http.MethodGet })
}

// RefuseReads is RefuseWrites for reads.
func (e *Env) RefuseReads(text string) (lift func()) {
	return e.refuse(text, func(method string) bool { return method == http.MethodGet })
}

func (e *Env) refuse(text string, refused func(method string) bool) (lift func()) {
	return e.inject(&fault{
		matches: func(request *http.Request) bool {
			return refused(request.Method) && strings.Contains(request.URL.Path, text)
		},
		answer: func(*http.Request, http.RoundTripper) (*http.Response, error) {
			return answerWith(apierrors.NewServiceUnavailable("the server is overloaded"))
		},
	})
}

func isApplyTo(text string) func(*http.Request) bool {
	return func(request *http.Request) bool {
		isApply := request.Header.Get("Content-Type") == string(types.ApplyPatchType)
		return isApply && strings.Contains(request.URL.Path, text) && !request.URL.Query().Has("dryRun")
	}
}

func answerWith(failure *apierrors.StatusError) (*http.Response, error) {
	status := failure.ErrStatus
	status.APIVersion, status.Kind = "v1", "Status"
	answer := httptest.NewRecorder()
	answer.Header().Set("Content-Type", runtime.ContentTypeJSON)
	answer.WriteHeader(int(status.Code))
	err := json.NewEncoder(answer).Encode(status)
	return answer.Result(), err
}

type responder func(request *http.Request, server http.RoundTripper) (*http.Response, error)

// fault takes the place of the API server for the requests that it matches.
type fault struct {
	matches func(*http.Request) bool
	answer  responder
	// done, if set, is closed after the first request, which is then the only one.
	done chan struct{}
}

func (e *Env) inject(next *fault) (lift func()) {
	e.fault.Store(next)
	lift = func() { e.fault.CompareAndSwap(next, nil) }
	DeferCleanup(lift)
	return lift
}

func (e *Env) injectOnce(matches func(*http.Request) bool, answer responder) <-chan struct{} {
	next := &fault{matches, answer, make(chan struct{})}
	e.inject(next)
	return next.done
}

func (e *Env) injectFaults(server http.RoundTripper) http.RoundTripper {
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		next := e.fault.Load()
		if next == nil || !next.matches(request) {
			return server.RoundTrip(request)
		}
		if next.done != nil {
			if !e.fault.CompareAndSwap(next, nil) {
				return server.RoundTrip(request)
			}
			defer close(next.done)
		}
		return next.answer(request, server)
	})
}
