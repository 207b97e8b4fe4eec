package history_test

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/history"
)

// Clusters hold records in this form, so it must stay readable.
func TestStoredFormat(t *testing.T) {
	g := NewWithT(t)
	const stored = `{"number":4,"startedAt":"2026-01-02T03:04:05Z","endedAt":"2026-01-02T04:00:00Z","result":"RolledBack","cause":"OOMKilled",
		"template":{"metadata":{},"spec":{"containers":[{"name":"app","image":"app:1","resources":{}}]}},
		"configMaps":[{"name":"settings","data":{"A":"1"},"binaryData":{"b":"AA=="}}]}`
	var revision history.Revision
	g.Expect(json.Unmarshal([]byte(stored), &revision)).To(Succeed())
	g.Expect(json.Marshal(revision)).To(MatchJSON(stored))
}

func TestPlace(t *testing.T) {
	revision := func(number int64, image string) history.Revision {
		return history.Revision{
			Number: number, StartedAt: metav1.Unix(number, 0), EndedAt: metav1.Unix(number+1, 0),
			Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Image: image}}}},
		}
	}
	two := []history.Record{{Revision: revision(1, "a")}, {Revision: revision(2, "b")}}
	for name, test := range map[string]struct {
		records                []history.Record
		running                history.Revision
		number, start, earlier int64
	}{
		"the first of a StatefulSet":    {nil, revision(0, "a"), 1, 0, 0},
		"an adopted Deployment's":       {nil, revision(7, "a"), 7, 7, 0},
		"the next":                      {two, revision(0, "c"), 3, 3, 2},
		"an earlier template again":     {two, revision(0, "a"), 3, 3, 2},
		"after a restart by kubectl":    {two, revision(4, "c"), 4, 3, 2},
		"one that was recorded already": {two, revision(0, "b"), 2, 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			earlier := history.Place(&test.running, test.records)
			NewWithT(t).Expect([]int64{test.running.Number, test.running.StartedAt.Unix(), int64(len(earlier))}).To(Equal([]int64{test.number, test.start, test.earlier}))
		})
	}
}
