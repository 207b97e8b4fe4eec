// Package upgrade covers the time in which the CRD has fields that some of the operator's pods do not know.
//
// Those pods admit such a field unchecked. The new ones refuse it until the old are gone, so an
// Atom that has one by then has passed no check, and is marked with v2.UncheckedAnnotation.
package upgrade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

const (
	// recordName is that of a ConfigMap which exists while the window is open, so that a restart does not close it.
	recordName, releaseKey = "atom-operator-upgrade", "from"

	fieldOwner = client.FieldOwner("atom-operator-upgrade")
)

// Options say how to find the pods of an earlier release.
type Options struct {
	Namespace   string
	EarlierPods labels.Selector
	// Delay is how long a write that the last of them admitted may take to be stored.
	Delay time.Duration
}

// Window is open from before a replica serves until no earlier pod is left and all that they
// admitted is marked. A nil Window is closed.
type Window struct {
	options  Options
	reader   client.Reader
	writer   client.Writer
	from     Release
	username string
	isOpen   atomic.Bool
}

// Open returns the window, or nil if no upgrade is under way. The Deployment keeps its
// earlier pods until a new one is ready, so the first new one is sure to see them.
func Open(ctx context.Context, reader client.Reader, writer client.Writer, options Options) (*Window, error) {
	w := &Window{options: options, reader: reader, writer: writer}
	pods, err := w.earlierPods(ctx)
	if err != nil {
		return nil, err
	}
	if len(pods) > 0 {
		w.from = releaseOf(pods)
		record := corev1ac.ConfigMap(recordName, options.Namespace).WithData(map[string]string{releaseKey: string(w.from)})
		if err := writer.Apply(ctx, record, fieldOwner); err != nil {
			return nil, fmt.Errorf("writing ConfigMap %s: %w", recordName, err)
		}
	} else if w.from, err = w.recorded(ctx); w.from == "" {
		return nil, err
	}
	review := &authenticationv1.SelfSubjectReview{}
	if err := writer.Create(ctx, review); err != nil {
		return nil, fmt.Errorf("asking for the operator's own user name: %w", err)
	}
	w.username = review.Status.UserInfo.Username
	w.isOpen.Store(true)
	log.FromContext(ctx).Info("Refusing Atoms' newer fields until the earlier release's pods are gone", "release", w.from)
	return w, nil
}

// Admit refuses an Atom that an earlier pod, which may still lead, would take for less than it is.
func (w *Window) Admit(atom *v2.Atom) error {
	if !w.IsOpen() {
		return nil
	}
	unknown, err := w.unknownFields(atom)
	if err != nil || unknown == "" {
		return err
	}
	return fmt.Errorf("%s: cannot be used until the operator's upgrade from %s is over; try again in a minute", unknown, w.from)
}

// IsMarking reports whether a write is the operator's own of the mark, which must get through whatever is wrong with the Atom.
func (w *Window) IsMarking(author authenticationv1.UserInfo, atom *v2.Atom) bool {
	return w.IsOpen() && author.Username == w.username && child.IsUnchecked(atom)
}

// IsOpen reports whether an Atom may have unchecked fields and no mark yet.
func (w *Window) IsOpen() bool { return w != nil && w.isOpen.Load() }

// Mark annotates, in memory, an Atom that has fields which the earlier release does not know.
func (w *Window) Mark(atom *v2.Atom) (isMarked bool, err error) {
	if child.IsUnchecked(atom) {
		return false, nil
	}
	unknown, err := w.unknownFields(atom)
	if err != nil || unknown == "" {
		return false, err
	}
	metav1.SetMetaDataAnnotation(&atom.ObjectMeta, v2.UncheckedAnnotation, unknown)
	return true, nil
}

func (w *Window) unknownFields(atom *v2.Atom) (string, error) {
	paths, err := w.from.UnknownFields(atom)
	return conditions.Line(strings.Join(paths, ", "), conditions.MaxCause), err
}

func (w *Window) earlierPods(ctx context.Context) ([]corev1.Pod, error) {
	var pods corev1.PodList
	notEnded := fields.AndSelectors(
		fields.OneTermNotEqualSelector("status.phase", string(corev1.PodFailed)), fields.OneTermNotEqualSelector("status.phase", string(corev1.PodSucceeded)))
	if err := w.reader.List(ctx, &pods, &client.ListOptions{Namespace: w.options.Namespace, LabelSelector: w.options.EarlierPods, FieldSelector: notEnded}); err != nil {
		return nil, fmt.Errorf("looking for pods of an earlier release: %w", err)
	}
	return pods.Items, nil
}

// releaseOf returns the earliest. Their images may have any name, but only 0.1.0's manifest lacks this variable.
func releaseOf(pods []corev1.Pod) Release {
	for _, pod := range pods {
		if !slices.ContainsFunc(pod.Spec.Containers, func(container corev1.Container) bool {
			return slices.ContainsFunc(container.Env, func(variable corev1.EnvVar) bool { return variable.Name == "ATOM_MEMORY_LIMIT" })
		}) {
			return Release010
		}
	}
	return Release020
}

func (w *Window) record() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.options.Namespace, Name: recordName}}
}

// recorded returns nothing if no replica has opened the window, or one has closed it.
func (w *Window) recorded(ctx context.Context) (Release, error) {
	record := w.record()
	if err := w.reader.Get(ctx, client.ObjectKeyFromObject(record), record); client.IgnoreNotFound(err) != nil {
		return "", fmt.Errorf("reading ConfigMap %s: %w", recordName, err)
	}
	return Release(record.Data[releaseKey]), nil
}
