package rotation

import (
	"bytes"
	"slices"
	"time"
)

// A new CA is trusted for trustDelay before a replica serves it, and the old
// one for trustOverlap, so that no request meets an unknown one.
const (
	trustDelay   = 3 * time.Second
	trustOverlap = 10 * time.Minute
)

// trustTimer times the change to a new CA. It counts from when every CA bundle was
// seen to hold it, which may be long after it was made.
type trustTimer struct {
	ca    []byte
	since time.Time
}

// observe returns for how long the CA has been trusted, given its age and the CA bundles now.
func (t *trustTimer) observe(ca []byte, age time.Duration, bundles [][]byte, now time.Time) time.Duration {
	lacksCA := func(bundle []byte) bool { return !bytes.Contains(bundle, ca) }
	hasOther := func(bundle []byte) bool { return !bytes.Equal(bundle, ca) }
	switch {
	case slices.ContainsFunc(bundles, lacksCA):
		t.ca, t.since = nil, now
	case t.since.IsZero() && age >= trustDelay && !slices.ContainsFunc(bundles, hasOther):
		// A replica that starts under an established CA need not wait.
		t.ca, t.since = ca, now.Add(-trustDelay)
	case !bytes.Equal(t.ca, ca):
		t.ca, t.since = ca, now
	}
	return now.Sub(t.since)
}

// bundleFor returns what a CA bundle should hold, given what it holds now.
func bundleFor(ca, bundle []byte, trustedFor time.Duration) []byte {
	switch {
	case trustedFor >= trustOverlap:
		return ca
	case bytes.Contains(bundle, ca):
		return bundle
	default:
		return slices.Concat(ca, bundle)
	}
}
