package revision

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Index finds a revision by its number.
func Index(revisions []history.Revision, number int64) (int, error) {
	var numbers []string
	for i, revision := range revisions {
		if revision.Number == number {
			return i, nil
		}
		numbers = append(numbers, strconv.FormatInt(revision.Number, 10))
	}
	return 0, fmt.Errorf("there is no revision %d; the Atom has %s", number, strings.Join(numbers, ", "))
}

// Previous finds the latest revision that did not fail and that the spec does not ask for, restarts and reloads aside.
// During a rollback that is the one that runs, even if what failed was only a restart or a reload.
// While spec.rollout holds a revision it is the one that runs too, however that has fared.
func Previous(atom *v2.Atom, selector *metav1.LabelSelector, revisions []history.Revision) (int, error) {
	if release.IsHeld(atom) {
		return len(revisions) - 1, nil
	}
	for i, revision := range slices.Backward(revisions) {
		if revision.Result == history.Failed || revision.Result == history.RolledBack {
			continue
		}
		if atom.Status.Rollback != nil || !isAskedFor(atom, selector, revision) {
			return i, nil
		}
	}
	return 0, errors.New("there is nothing to go back to: every revision has either failed or is what the spec says")
}

func isAskedFor(atom *v2.Atom, selector *metav1.LabelSelector, revision history.Revision) bool {
	restored := atom.DeepCopy()
	Restore(restored, selector, revision, podtemplate.Of(atom).Annotations[render.RestartedAt])
	return equality.Semantic.DeepEqual(restored.Spec, atom.Spec)
}
