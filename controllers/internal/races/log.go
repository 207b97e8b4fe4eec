// Package races keeps harmless lost races, which client-go logs as errors, out of the errors in the log.
package races

import (
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// Quiet returns a logger for the manager.
func Quiet(logger logr.Logger) logr.Logger {
	if logger.IsZero() {
		return logger
	}
	return logger.WithSink(sink{LogSink: logger.GetSink()})
}

type sink struct {
	logr.LogSink
	name string
}

func (s sink) WithName(name string) logr.LogSink {
	return sink{s.LogSink.WithName(name), name}
}

func (s sink) WithValues(keysAndValues ...any) logr.LogSink {
	return sink{s.LogSink.WithValues(keysAndValues...), s.name}
}

func (s sink) Error(err error, message string, keysAndValues ...any) {
	switch {
	case s.name == "leaderelection" && (apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err)):
		s.Info(0, "Another replica wrote the lease first", keysAndValues...)
	case s.name == "events" && (apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) || apierrors.IsNotFound(err)):
		s.Info(0, "An Event came too late for its namespace", keysAndValues...)
	default:
		s.LogSink.Error(err, message, keysAndValues...)
	}
}
