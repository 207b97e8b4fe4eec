package upgrade

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/internal/backoff"
)

// +kubebuilder:rbac:groups=apps.atom,resources=atoms,verbs=list;patch

const (
	pollInterval = time.Second
	pageSize     = 100
)

// NeedLeaderElection is false, since each replica admits Atoms and so must learn that the window has closed.
func (w *Window) NeedLeaderElection() bool { return false }

// Start closes the window as soon as it can.
func (w *Window) Start(ctx context.Context) error {
	var retries backoff.Backoff
	for lastSeen := time.Now(); ; {
		isClosed := false
		pods, err := w.earlierPods(ctx)
		if err != nil || len(pods) > 0 {
			lastSeen = time.Now()
		} else {
			isClosed, err = w.closeAt(ctx, lastSeen.Add(w.options.Delay))
		}
		if isClosed {
			w.isOpen.Store(false)
			log.FromContext(ctx).Info("The upgrade is over, and Atoms may use every field")
			return nil
		}
		wait := pollInterval
		if err != nil && !apierrors.IsConflict(err) && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Cannot finish the upgrade yet")
			wait = max(wait, retries.Next(backoff.Errors, time.Now()))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
	}
}

// closeAt closes the window once the time has come, and reports whether it is closed.
func (w *Window) closeAt(ctx context.Context, due time.Time) (bool, error) {
	if isClosed, err := w.isClosed(ctx); isClosed || err != nil || time.Now().Before(due) {
		return isClosed, err
	}
	err := w.close(ctx)
	return err == nil, err
}

// isClosed reports whether any replica has closed the window.
func (w *Window) isClosed(ctx context.Context) (bool, error) {
	from, err := w.recorded(ctx)
	return err == nil && from == "", err
}

func (w *Window) close(ctx context.Context) error {
	unmarked, err := w.unmarked(ctx)
	if err != nil {
		return err
	}
	// If another replica has closed the window, the list may have Atoms that it has checked since.
	if isClosed, err := w.isClosed(ctx); isClosed || err != nil {
		return err
	}
	var errs []error
	for _, mark := range unmarked {
		errs = append(errs, w.store(ctx, mark))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	if err := w.writer.Delete(ctx, w.record()); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting ConfigMap %s: %w", recordName, err)
	}
	return nil
}

// mark is an Atom's metadata with the annotation, and the patch that stores it if nothing has changed since.
type mark struct {
	atom  *v2.Atom
	patch client.Patch
}

func (w *Window) unmarked(ctx context.Context) (marks []mark, err error) {
	for next := ""; ; {
		var page v2.AtomList
		if err := w.reader.List(ctx, &page, client.Limit(pageSize), client.Continue(next)); err != nil {
			return nil, fmt.Errorf("listing Atoms: %w", err)
		}
		for i := range page.Items {
			atom := &page.Items[i]
			before := &v2.Atom{ObjectMeta: *atom.ObjectMeta.DeepCopy()}
			if isMarked, err := w.Mark(atom); err != nil {
				return nil, err
			} else if isMarked {
				marks = append(marks, mark{&v2.Atom{ObjectMeta: atom.ObjectMeta}, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})})
			}
		}
		if next = page.Continue; next == "" {
			return marks, nil
		}
	}
}

func (w *Window) store(ctx context.Context, m mark) error {
	key := client.ObjectKeyFromObject(m.atom)
	if err := w.writer.Patch(ctx, m.atom, m.patch, fieldOwner); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("annotating Atom %s with %s: %w", key, v2.UncheckedAnnotation, err)
	}
	log.FromContext(ctx).Info("An earlier release admitted fields that it could not check", "atom", key, "fields", m.atom.Annotations[v2.UncheckedAnnotation])
	return nil
}
