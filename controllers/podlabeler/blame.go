package podlabeler

import (
	"errors"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/atom-operator/atom-operator/controllers/podlabeler/plan"
)

// blame returns the keys that are the cause of a failed patch, and why. An answer
// does not say which label a policy objects to, so it asks through try, a dry run
// of some of the changes. It blames at least one key, and all if it cannot tell.
func blame(byRule [][]string, failure error, try func(keys []string) error) map[string]plan.Hold {
	all := slices.Concat(byRule...)
	if len(all) > 1 && isRefusal(failure) && !sameError(try(nil), failure) {
		found := search{try: try, refused: map[string]plan.Hold{}}
		// A rule's labels are tried together first, since a policy may want them so.
		for _, keys := range byRule {
			found.among(keys)
		}
		if len(found.refused) > 0 && !found.interrupted {
			return found.refused
		}
	}
	failed := map[string]plan.Hold{}
	for _, key := range all {
		failed[key] = patchFailed(failure)
	}
	return failed
}

// search halves a set of keys until each part is accepted, or is one refused key.
type search struct {
	try         func(keys []string) error
	accepted    []string
	refused     map[string]plan.Hold
	interrupted bool
}

func (s *search) among(keys []string) {
	if s.interrupted {
		return
	}
	switch err := s.try(slices.Concat(s.accepted, keys)); {
	case err == nil:
		s.accepted = append(s.accepted, keys...)
	case !isRefusal(err):
		s.interrupted = true
	case len(keys) == 1:
		s.refused[keys[0]] = patchFailed(err)
	default:
		s.among(keys[:len(keys)/2])
		s.among(keys[len(keys)/2:])
	}
}

// isRefusal tells an objection to a patch from a fault that another patch would meet too.
func isRefusal(err error) bool {
	answer, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		return false
	}
	code := answer.Status().Code
	return code >= http.StatusBadRequest && code < http.StatusInternalServerError &&
		!slices.Contains([]int32{http.StatusNotFound, http.StatusConflict, http.StatusTooManyRequests}, code)
}

func sameError(a, b error) bool {
	return a != nil && a.Error() == b.Error()
}
