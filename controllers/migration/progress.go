package migration

import (
	"fmt"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

const (
	// maxFailed bounds the failures that are remembered. With more, the whole pass is repeated.
	maxFailed = 50

	// stuckAfter is how long a migration may make no progress and still hold up an upgrade.
	stuckAfter = 5 * time.Minute
)

var stepBackoff = backoff.Policy{First: time.Second, Max: 30 * time.Second}

// progress is how far one migration has come.
type progress struct {
	// A pass counts only if the CRD's spec stayed the same throughout.
	uid        types.UID
	generation int64

	pass
	best milestone

	// lastError is what the last step ran into.
	lastError error
	nextStep  backoff.Backoff
}

// milestone is the most that any pass has rewritten, and when. Going over the same
// ground again, after a failure or a restart, is no progress.
type milestone struct {
	rewritten int
	at        time.Time
}

type pass struct {
	// next continues the list, until listed is true.
	next   string
	listed bool

	rewritten, remaining int
	failed               []failure
	// forgotten counts the failures beyond maxFailed.
	forgotten int
}

// follow starts a fresh pass if the CRD has changed.
func (p *progress) follow(crd *apiextensionsv1.CustomResourceDefinition, now time.Time, delay time.Duration) {
	if p.uid != crd.UID || p.generation != crd.Generation {
		// An API server that has not caught up would store the old version again.
		p.uid, p.generation, p.pass = crd.UID, crd.Generation, pass{}
		p.nextStep.Delay(delay, now)
	}
	if p.best.at.IsZero() {
		p.best.at = now.Add(p.nextStep.Remaining(now))
	}
}

func (p *progress) addPage(listed page, failures []failure) {
	p.next, p.listed, p.remaining = listed.next, listed.next == "", listed.remaining
	p.rewritten += len(listed.keys) - len(failures)
	if p.failed = append(p.failed, failures...); len(p.failed) > maxFailed {
		p.failed, p.forgotten = p.failed[:maxFailed], p.forgotten+len(p.failed)-maxFailed
	}
}

// addRetry returns the first of the failures that remain.
func (p *progress) addRetry(failures []failure) (err error) {
	p.rewritten += len(p.failed) - len(failures)
	p.failed = failures
	if len(failures) > 0 {
		return failures[0]
	}
	if p.forgotten > 0 {
		p.pass = pass{}
	}
	return nil
}

func (p *progress) failedKeys() []client.ObjectKey {
	keys := make([]client.ObjectKey, len(p.failed))
	for i, failed := range p.failed {
		keys[i] = failed.key
	}
	return keys
}

// stepped records the outcome of a step, and schedules the next.
func (p *progress) stepped(err error, now time.Time) {
	if p.rewritten > p.best.rewritten {
		p.best = milestone{p.rewritten, now}
	}
	if p.lastError = err; err != nil {
		p.nextStep.Next(stepBackoff, now)
		return
	}
	p.nextStep.Reset()
	if len(p.failed) > 0 {
		p.lastError = p.failed[0]
	}
}

func (p *progress) isStuck(now time.Time) bool {
	return now.Sub(p.best.at) >= stuckAfter
}

func (p *progress) String() string {
	text := fmt.Sprintf("%d rewritten, %d to go", p.rewritten, p.remaining+len(p.failed)+p.forgotten)
	switch {
	case p.lastError != nil:
		return text + "; " + p.lastError.Error()
	case !p.listed && p.next == "":
		return "about to start"
	default:
		return text
	}
}
