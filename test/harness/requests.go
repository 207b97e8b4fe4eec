package harness

import (
	"net/http"
	"slices"
	"strings"
	"sync"
)

// Writes returns a poller of the writes that the operator attempts from now on
// to paths that contain the text, each as "METHOD path". Events, leases, reviews
// and dry runs do not count.
func (e *Env) Writes(text string) func() []string { return e.attempted.since(text) }

// StoredWrites is Writes for those that the API server has accepted.
func (e *Env) StoredWrites(text string) func() []string { return e.stored.since(text) }

// Reads is Writes for the reads that the API server has answered.
func (e *Env) Reads(text string) func() []string { return e.read.since(text) }

func (e *Env) recordRequests(server http.RoundTripper) http.RoundTripper {
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		ignored := slices.ContainsFunc([]string{"/events", "/leases", "reviews"}, func(text string) bool {
			return strings.Contains(request.URL.Path, text)
		})
		if request.Method == http.MethodGet {
			defer e.read.add(request)
		}
		if request.Method == http.MethodGet || request.URL.Query().Has("dryRun") || ignored {
			return server.RoundTrip(request)
		}
		e.attempted.add(request)
		response, err := server.RoundTrip(request)
		if err == nil && response.StatusCode < http.StatusMultipleChoices {
			e.stored.add(request)
		}
		return response, err
	})
}

type requestLog struct {
	mutex    sync.Mutex
	requests []string
}

func (l *requestLog) add(request *http.Request) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.requests = append(l.requests, request.Method+" "+request.URL.Path)
}

func (l *requestLog) all() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.requests)
}

func (l *requestLog) since(text string) func() []string {
	start := len(l.all())
	return func() []string {
		return slices.DeleteFunc(l.all()[start:], func(request string) bool { return !strings.Contains(request, text) })
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }
