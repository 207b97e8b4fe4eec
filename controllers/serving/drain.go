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
	// quietPeriod without use shows that a client has moved on, from a connection or from the replica.
	quietPeriod = 500 * time.Millisecond
	// firstRequestPeriod is longer, since Go's client retries nothing on a connection that it has just made.
	firstRequestPeriod = 3 * time.Second

	// Go's client closes an idle connection on which any data arrives (RFC 9112, section 9.2).
	// If it has just sent a request, it skips an interim response and waits for the real one.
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
	lastAccept  time.Time
}

type connection struct {
	net.Conn
	// mutex keeps an interim response out of the middle of a real one.
	mutex sync.Mutex
	// idleAt is when it will count as idle, or zero if there is nothing to ask of its client for now.
	idleAt time.Time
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
		d.connections[conn], d.lastAccept = &connection{Conn: conn}, time.Now()
	}
	c := d.connections[conn]
	if state == http.StateClosed || state == http.StateHijacked {
		delete(d.connections, conn)
	}
	d.mutex.Unlock()

	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch state {
	case http.StateNew:
		c.idleAt = time.Now().Add(firstRequestPeriod)
	case http.StateIdle:
		c.idleAt = time.Now().Add(quietPeriod)
	default:
		c.idleAt = time.Time{}
	}
}

// drain returns once no connection is open and new ones have stopped coming, or with the context's error.
func (d *drainer) drain(ctx context.Context) error {
	d.draining.Store(true)
	start := time.Now()
	return wait.PollUntilContextCancel(ctx, drainInterval, false, func(context.Context) (bool, error) {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		for _, c := range d.connections {
			// In a goroutine, since a write waits for an unfinished TLS handshake.
			go c.askToCloseIfIdle()
		}
		return len(d.connections) == 0 && min(time.Since(start), time.Since(d.lastAccept)) >= quietPeriod, nil
	})
}

func (c *connection) askToCloseIfIdle() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.idleAt.IsZero() && time.Now().After(c.idleAt) {
		c.idleAt = time.Time{}
		// This fails only if the connection is ending anyway.
		_, _ = io.WriteString(c, interimResponse)
	}
}
