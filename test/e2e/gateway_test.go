//go:build e2e

package e2e_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// gateway is the cluster's Gateway, and the URL at which this machine reaches it.
var gateway struct{ name, namespace, url string }

// On a connection that it has used before, Go's client would quietly try a failed request again.
var gatewayClient = &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}

// site is a host name that the gateway has a route for.
type site string

func (s site) get() (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, gateway.url, nil)
	if err != nil {
		return "", err
	}
	request.Host = string(s)
	response, err := gatewayClient.Do(request)
	if err != nil {
		return "", err
	}
	answer, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %.100s", response.Status, answer)
	}
	return strings.TrimSpace(string(answer)), err
}

// sample makes n requests, and counts each answer.
func (s site) sample(n int) map[string]int {
	GinkgoHelper()
	answers := map[string]int{}
	for range n {
		answers[must(s.get())]++
	}
	return answers
}

// visitors make steady requests of a site.
type visitors struct {
	mutex    sync.Mutex
	answers  map[string]int
	failures []string
}

// startVisitors makes a request at each interval. Once stop has returned, all are counted.
func startVisitors(interval time.Duration, request func() (string, error)) (v *visitors, stop func()) {
	v = &visitors{answers: map[string]int{}}
	running, cancel := context.WithCancel(ctx)
	var done sync.WaitGroup
	done.Go(func() {
		// Each request has a goroutine, so that one that hangs does not hide the fate of the next.
		for ticks := time.Tick(interval); running.Err() == nil; <-ticks {
			done.Go(func() { v.record(request()) })
		}
	})
	return v, func() {
		cancel()
		done.Wait()
	}
}

// visit makes 50 requests a second, until the calling node's scope ends.
func (s site) visit() *visitors {
	v, stop := startVisitors(20*time.Millisecond, s.get)
	DeferCleanup(func() {
		stop()
		v.expectNoFailure("steady requests")
	})
	return v
}

func (v *visitors) expectNoFailure(name string) {
	GinkgoHelper()
	AddReportEntry(name, fmt.Sprintf("%d failed, and the rest were answered by %v", len(v.failures), v.answers))
	Expect(v.failures).To(BeEmpty(), name)
}

func (v *visitors) record(answer string, err error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if err != nil {
		v.failures = append(v.failures, fmt.Sprintf("at %s: %v", time.Now().Format(time.StampMilli), err))
	} else {
		v.answers[answer]++
	}
}

// got counts the requests so far that had this answer.
func (v *visitors) got(answer string) int {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.answers[answer]
}
