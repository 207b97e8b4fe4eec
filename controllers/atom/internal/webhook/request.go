package webhook

import (
	"encoding/json"
	"fmt"
	"maps"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"

	v1 "github.com/atom-operator/atom-operator/api/apps/v1"
	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/conversion"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// requestAtom is an Atom in an admission request. The zero value stands for the
// old Atom of a create.
type requestAtom struct {
	// Atom is the v2 form, whichever version was sent.
	v2.Atom
	annotations validation.Annotations
}

func decodeAtom(raw []byte) (*requestAtom, error) {
	a := &requestAtom{}
	if len(raw) == 0 {
		return a, nil
	}
	var sent, asV1 metav1.PartialObjectMetadata
	if err := json.Unmarshal(raw, &sent); err != nil {
		return nil, err
	}
	rawV1, err := conversion.Convert(raw, v1.GroupVersion.String())
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(rawV1, &asV1); err != nil {
		return nil, err
	}
	rawV2, err := conversion.Convert(raw, v2.GroupVersion.String())
	if err != nil {
		return nil, err
	}
	if err := kjson.UnmarshalCaseSensitivePreserveInts(rawV2, &a.Atom); err != nil {
		return nil, fmt.Errorf("decoding the Atom: %w", err)
	}
	a.annotations = validation.Annotations{Sent: sent.Annotations, V1: asV1.Annotations, SentAsV1: sent.APIVersion == v1.GroupVersion.String()}
	return a, nil
}

// asksTheSameAs reports whether the spec, our annotations and the labels that children inherit are unchanged.
func (a *requestAtom) asksTheSameAs(old *requestAtom) bool {
	return maps.Equal(validation.OurKeys(a.annotations.Sent), validation.OurKeys(old.annotations.Sent)) &&
		maps.Equal(a.inheritedLabels(), old.inheritedLabels()) && equality.Semantic.DeepEqual(a.Spec, old.Spec)
}

func (a *requestAtom) inheritedLabels() map[string]string {
	labels := maps.Clone(a.Labels)
	maps.DeleteFunc(labels, func(key, _ string) bool { return render.IsTrackingKey(key) })
	return labels
}
