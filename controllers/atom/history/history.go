// Package history is the format of an Atom's past revisions, which `kubectl atom` lists and goes back to.
package history

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Limit is how many past revisions are kept.
const Limit = 10

// Revision is a pod template with its config. Its JSON is a stored format.
type Revision struct {
	// Number rises with each revision. For a Deployment it is that of `kubectl rollout history`, where it can be.
	Number    int64       `json:"number"`
	StartedAt metav1.Time `json:"startedAt"`
	// EndedAt is zero for the one that runs.
	EndedAt metav1.Time `json:"endedAt,omitzero"`
	Result  Result      `json:"result"`
	// Cause is why it failed.
	Cause string `json:"cause,omitempty"`
	// Template is what the operator applied, but that it names each of the Atom's ConfigMaps plainly.
	Template corev1.PodTemplateSpec `json:"template"`
	// ConfigMaps has the name and content of those, in the order of their names.
	ConfigMaps []v2.ConfigMap `json:"configMaps,omitempty"`
}

// Result is what came of a revision.
type Result string

// The results.
const (
	// RollingOut is only ever said of the revision that runs.
	RollingOut Result = "RollingOut"
	// Succeeded means that it replaced every earlier pod, and served.
	Succeeded Result = "Succeeded"
	// Superseded means that the next came before it had either succeeded or failed.
	Superseded Result = "Superseded"
	// Failed means that it did not get that far, for a known cause or in time.
	Failed Result = "Failed"
	// RolledBack means that it failed, and the operator undid it.
	RolledBack Result = "RolledBack"
)

// Record is a revision as it is stored.
type Record struct {
	Revision
	Object *appsv1.ControllerRevision
}

// Read returns the records of an Atom's workload, oldest first. It leaves out those that it cannot decode.
func Read(ctx context.Context, reader client.Reader, atom *v2.Atom, workload metav1.Object) (records []Record, err error) {
	var list appsv1.ControllerRevisionList
	if err := reader.List(ctx, &list, client.InNamespace(atom.Namespace), client.MatchingLabels{v2.HistoryLabel: render.Mark(atom.Name)}); err != nil {
		return nil, fmt.Errorf("listing the Atom's revisions: %w", err)
	}
	// One with no owner has been restored from a backup. One with another's awaits the garbage collector.
	isAnother := func(owner metav1.OwnerReference) bool { return owner.UID != workload.GetUID() }
	for i := range list.Items {
		record := Record{Object: &list.Items[i]}
		if !slices.ContainsFunc(record.Object.OwnerReferences, isAnother) && json.Unmarshal(record.Object.Data.Raw, &record.Revision) == nil {
			records = append(records, record)
		}
	}
	slices.SortFunc(records, func(a, b Record) int { return cmp.Compare(a.Number, b.Number) })
	return records, nil
}

// Place gives the running revision its number and its start, and returns the records that came before it.
// The last may be of that revision itself, since a record is made ahead of the write that ends one.
func Place(running *Revision, records []Record) (earlier []Record) {
	if len(records) == 0 {
		running.Number = max(running.Number, 1)
		return nil
	}
	last := records[len(records)-1]
	if equality.Semantic.DeepEqual(last.Template, running.Template) && equality.Semantic.DeepEqual(last.ConfigMaps, running.ConfigMaps) {
		running.Number, running.StartedAt = last.Number, last.StartedAt
		return records[:len(records)-1]
	}
	running.Number, running.StartedAt = max(running.Number, last.Number+1), last.EndedAt
	return records
}

// NewObject returns the object that stores a revision. It belongs to the workload, so that it lasts as long as the app,
// and lacks v2.NameLabel, so that the operator does not hold it in memory.
func NewObject(atom *v2.Atom, workload metav1.Object, revision Revision) (*appsv1.ControllerRevision, error) {
	const maxPrefix = 200
	kind, _ := render.WorkloadOf(atom)
	sum := sha256.Sum256([]byte(workload.GetUID()))
	data, err := json.Marshal(revision)
	return &appsv1.ControllerRevision{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: atom.Namespace,
			Name:      fmt.Sprintf("%s-%x-%d", strings.TrimRight(atom.Name[:min(len(atom.Name), maxPrefix)], "."), sum[:3], revision.Number),
			Labels:    map[string]string{v2.HistoryLabel: render.Mark(atom.Name)},
			OwnerReferences: []metav1.OwnerReference{{
				APIVersion: kind.GroupVersion().String(), Kind: kind.Kind, Name: workload.GetName(), UID: workload.GetUID(),
			}},
		},
		Data:     runtime.RawExtension{Raw: data},
		Revision: revision.Number,
	}, err
}
