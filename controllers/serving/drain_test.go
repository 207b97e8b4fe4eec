package serving

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// These tests hold what the drainer assumes of Go's HTTP client, with which the API server calls webhooks.

// expectEcho makes one request to a new server, and leaves the connection open.
func expectEcho(t *testing.T, track func(net.Conn, http.ConnState)) {
	t.Helper()
	g := NewWithT(t)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }))
	server.Config.ConnState = track
	server.StartTLS()
	t.Cleanup(server.Close)
	server.Client().Timeout = time.Minute
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL, strings.NewReader("echo"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(server.Client().Do(request)).To(And(HaveHTTPStatus(http.StatusOK), HaveHTTPBody("echo"))) //nolint:bodyclose // HaveHTTPBody closes it.
}

func TestGoClosesItsIdleConnectionWhenAsked(t *testing.T) {
	g, d := NewWithT(t), newDrainer()
	expectEcho(t, d.track)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	g.Expect(d.drain(ctx)).To(Succeed())
	g.Expect(d.connections).To(BeEmpty())
}

func TestGoGetsItsAnswerWhenARequestCrossesWithTheAsking(t *testing.T) {
	expectEcho(t, func(conn net.Conn, state http.ConnState) {
		if state == http.StateActive {
			(&connection{Conn: conn, idleAt: time.Unix(1, 0)}).askToCloseIfIdle()
		}
	})
}
