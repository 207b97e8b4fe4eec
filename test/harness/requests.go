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
func (e *Env) Writes(text string) func() []string {
	return e.writes.since(text, func(*sentRequest) bool { return true })
}

// StoredWrites is Writes for those that the API server accepts. The poller waits for their answers.
func (e *Env) StoredWrites(text string) func() []string {
	return e.writes.since(text, func(sent *sentRequest) bool { <-sent.answered; return sent.isAccepted })
}

// Reads is Writes for reads. The poller waits for their answers.
func (e *Env) Reads(text string) func() []string {
	return e.reads.since(text, func(sent *sentRequest) bool { <-sent.answered; return true })
}

func (e *Env) recordRequests(server http.RoundTripper) http.RoundTripper {
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		ignored := request.URL.Query().Has("dryRun") || slices.ContainsFunc([]string{"/events", "/leases", "reviews"}, func(text string) bool {
			return strings.Contains(request.URL.Path, text)
		})
		// It is logged before it is sent, since a spec may see its effect before the operator has the answer.
		sent := &sentRequest{line: request.Method + " " + request.URL.Path, answered: make(chan struct{})}
		defer close(sent.answered)
		if request.Method == http.MethodGet {
			e.reads.add(sent)
		} else if !ignored {
			e.writes.add(sent)
		}
		response, err := server.RoundTrip(request)
		sent.isAccepted = err == nil && response.StatusCode < http.StatusMultipleChoices
		return response, err
	})
}

type sentRequest struct {
	line       string
	answered   chan struct{}
	isAccepted bool
}

type requestLog struct {
	mutex    sync.Mutex
	requests []*sentRequest
}

func (l *requestLog) add(sent *sentRequest) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.requests = append(l.requests, sent)
}

func (l *requestLog) all() []*sentRequest {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.requests)
}

func (l *requestLog) since(text string, counts func(*sentRequest) bool) func() []string {
	start := len(l.all())
	return func() (lines []string) {
		for _, sent := range l.all()[start:] {
			if strings.Contains(sent.line, text) && counts(sent) {
				lines = append(lines, sent.line)
			}
		}
		return lines
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }
