package plan

import (
	"encoding/json"
	"maps"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// record is what the operator notes on a pod so that it can undo its labels.
type record struct {
	// UID ties the record to one pod. A copy on another pod, or one planted through
	// a template, cannot have the right value.
	UID    types.UID        `json:"uid"`
	Labels map[string]entry `json:"labels"`
}

type entry struct {
	Value string `json:"value"`
	// Previous is nil if the pod did not have the key.
	Previous *string `json:"previous,omitempty"`
	Rule     string  `json:"rule,omitempty"`
}

// readRecord returns nothing for a record that is garbled or is another pod's.
func readRecord(text string, uid types.UID) map[string]entry {
	var read record
	if text == "" || json.Unmarshal([]byte(text), &read) != nil || read.UID != uid {
		return nil
	}
	maps.DeleteFunc(read.Labels, func(key string, written entry) bool {
		return whyForbidden(key) != "" || written.Previous != nil && len(content.IsLabelValue(*written.Previous)) > 0
	})
	return read.Labels
}

// writeRecord returns the empty string if there is nothing to record.
func writeRecord(entries map[string]entry, uid types.UID) string {
	if len(entries) == 0 {
		return ""
	}
	// Strings and maps of them always encode.
	text, _ := json.Marshal(record{UID: uid, Labels: entries})
	return string(text)
}

func sameEntry(a, b entry) bool {
	return a.Value == b.Value && a.Rule == b.Rule && ptr.Equal(a.Previous, b.Previous)
}
