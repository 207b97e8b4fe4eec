// Package election keeps the ordinary course of a leader election out of the errors in the log.
package election

import (
	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// Quiet returns a logger for the manager. Replicas race for the lease, and client-go logs each loser's write as an error.
func Quiet(logger logr.Logger) logr.Logger {
	if logger.IsZero() {
		return logger
	}
	return logger.WithSink(sink{LogSink: logger.GetSink()})
}

type sink struct {
	logr.LogSink
	isElection bool
}

func (s sink) WithName(name string) logr.LogSink {
	return sink{s.LogSink.WithName(name), name == "leaderelection"}
}

func (s sink) WithValues(keysAndValues ...any) logr.LogSink {
	return sink{s.LogSink.WithValues(keysAndValues...), s.isElection}
}

func (s sink) Error(err error, message string, keysAndValues ...any) {
	if s.isElection && (apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err)) {
		s.Info(0, "Another replica wrote the lease first", keysAndValues...)
		return
	}
	s.LogSink.Error(err, message, keysAndValues...)
}
