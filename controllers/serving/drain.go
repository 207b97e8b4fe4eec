package serving

import (
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	drainInterval = 100 * time.Millisecond
	// minIdle spares a connection that is about to be used, and so to be told "Connection: close".
	minIdle = 500 * time.Millisecond

	// A client closes an idle connection on which any data arrives (RFC 9112, section 9.2). If it
	// has just sent a request, it skips an interim response and waits for the real one.
	interimResponse = "HTTP/1.1 100 Continue\r\n\r\n"
)

// drainer lets a replica stop without failing a request. The API server keeps
// its connections to a pod that has left the Service, may use one at any moment,
// and does not retry a call whose connection is closed under it. So it has to be
// the one that closes them, which http.Server's Shutdown does not wait for.
type drainer struct {
	draining atomic.Bool

	mutex       sync.Mutex
	connections map[net.Conn]*connection
}

type connection struct {
	net.Conn
	// mutex keeps an interim response out of the middle of a real one.
	mutex sync.Mutex
	// idleSince is zero during a request, and once the client has been asked to close.
	idleSince time.Time
}

func newDrainer() *drainer { return &drainer{connections: map[net.Conn]*connection{}} }

// wrap ends each connection with its next response, once the drain has begun.
func (d *drainer) wrap(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if d.draining.Load() {
			w.Header().Set("Connection", "close")
		}
		handler.ServeHTTP(w, r)
	})
}

// track is for http.Server's ConnState.
func (d *drainer) track(conn net.Conn, state http.ConnState) {
	d.mutex.Lock()
	if state == http.StateNew {
		d.connections[conn] = &connection{Conn: conn}
	}
	c := d.connections[conn]
	if state == http.StateClosed || state == http.StateHijacked {
		delete(d.connections, conn)
	}
	d.mutex.Unlock()

	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.idleSince = time.Time{}
	if state == http.StateNew || state == http.StateIdle {
		c.idleSince = time.Now()
	}
}

// drain returns once no connection is open, or with the context's error.
func (d *drainer) drain(ctx context.Context) error {
	d.draining.Store(true)
	return wait.PollUntilContextCancel(ctx, drainInterval, false, func(context.Context) (bool, error) {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		for _, c := range d.connections {
			// A write waits for an unfinished TLS handshake.
			go c.askToCloseIfIdle()
		}
		return len(d.connections) == 0, nil
	})
}

func (c *connection) askToCloseIfIdle() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.idleSince.IsZero() && time.Since(c.idleSince) >= minIdle {
		c.idleSince = time.Time{}
		// This fails only if the connection is ending anyway.
		_, _ = io.WriteString(c, interimResponse)
	}
}
