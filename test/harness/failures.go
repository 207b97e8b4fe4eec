package harness

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// repeatFailuresLast ends the output with what failed and why, which would otherwise lie deep in the operator's log.
func repeatFailuresLast(t *testing.T) {
	t.Helper()
	ReportAfterSuite("failures", func(report Report) {
		for _, spec := range report.SpecReports.WithState(types.SpecStateFailureStates) {
			t.Cleanup(func() {
				t.Logf("%.1500s\nFAIL at %s: %s (seed %d)", spec.FailureMessage(), spec.FailureLocation(), spec.FullText(), report.SuiteConfig.RandomSeed)
			})
		}
	})
}

// failOnPanics fails the spec during which a reconcile or a webhook panics. controller-runtime would only log it, and try again.
func failOnPanics() {
	var latest atomic.Pointer[string]
	utilruntime.PanicHandlers = append(utilruntime.PanicHandlers, func(_ context.Context, cause any) {
		latest.Store(new(fmt.Sprintf("the operator panicked: %v\n%s", cause, debug.Stack())))
	})
	AfterEach(func() {
		if text := latest.Swap(nil); text != nil {
			Fail(*text)
		}
	})
}

// explainFailure adds a namespace's objects and the control plane's logs to the output of
// a spec that has failed. The operator's log is there already.
func (e *Env) explainFailure(ctx context.Context, namespace string) {
	if !CurrentSpecReport().Failed() {
		return
	}
	// The output holds the error, if any. Atoms come last, since they may need a webhook that is down.
	for _, kinds := range []string{"all,events", "podlabelers,atoms"} {
		output, _ := e.Cluster.Kubectl(ctx, "", "get", kinds, "--namespace="+namespace, "--output=wide")
		GinkgoWriter.Println(output)
	}
	GinkgoWriter.Println(e.Cluster.LogTails())
}
