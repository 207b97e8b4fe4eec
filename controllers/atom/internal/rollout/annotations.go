package rollout

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/labels"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
)

// record is what must be remembered. It is kept in an annotation of the workload,
// so that it is written together with the template and survives a restore.
type record interface{ reload.State | v2.Rollback }

func readAnnotation[T record](running workload.Workload, key string) (stored T, found bool) {
	if running == nil || json.Unmarshal([]byte(running.Object().GetAnnotations()[key]), &stored) != nil {
		return *new(T), false
	}
	return stored, true
}

func writeAnnotation[T record](desired workload.Workload, key string, stored T) error {
	text, err := json.Marshal(stored)
	object := desired.Object()
	object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{key: string(text)}))
	return err
}
