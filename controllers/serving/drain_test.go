package serving

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	. "github.com/onsi/gomega"
)

func serveWithDrainer(t *testing.T) (*httptest.Server, *drainer) {
	t.Helper()
	d := newDrainer()
	server := httptest.NewUnstartedServer(d.wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})))
	server.Config.ConnState = d.track
	server.StartTLS()
	t.Cleanup(server.Close)
	return server, d
}

func (d *drainer) open() int {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return len(d.connections)
}

// The API server calls webhooks with Go's client.
func TestGoClosesItsIdleConnectionWhenAsked(t *testing.T) {
	g := NewWithT(t)
	server, d := serveWithDrainer(t)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL, nil)
	g.Expect(err).NotTo(HaveOccurred())
	response, err := server.Client().Do(request)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(response.Body.Close()).To(Succeed())
	g.Expect(response.Close).To(BeFalse())
	g.Expect(d.open()).To(Equal(1))

	ctx, cancel := context.WithTimeout(t.Context(), keepAliveTimeout)
	defer cancel()
	g.Expect(d.drain(ctx)).To(Succeed())
	g.Expect(d.open()).To(BeZero())
}

func TestAClientThatNeverShakesHandsCannotOutlastTheDrain(t *testing.T) {
	g := NewWithT(t)
	server, d := serveWithDrainer(t)
	silent, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String())
	g.Expect(err).NotTo(HaveOccurred())
	g.Eventually(d.open, keepAliveTimeout).Should(Equal(1))

	ctx, cancel := context.WithTimeout(t.Context(), 2*minIdle)
	defer cancel()
	g.Expect(d.drain(ctx)).To(MatchError(context.DeadlineExceeded))
	g.Expect(silent.Close()).To(Succeed())
}
