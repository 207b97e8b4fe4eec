package ownership_test

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
)

func TestAuthored(t *testing.T) {
	const (
		live = `{"kind":"K","metadata":{"name":"n","uid":"u","labels":{"a":"1","b":"2"}},
			"spec":{"selector":{"x":"y"},"replicas":3,"ports":[{"port":80,"protocol":"TCP","name":"web","nodePort":1},{"port":80,"protocol":"UDP"}]}}`
		tcp    = `"k:{\"port\":80,\"protocol\":\"TCP\"}"`
		author = `{"f:metadata":{"f:labels":{"f:a":{}}},"f:spec":{"f:selector":{},"f:ports":{` + tcp + `:{".":{},"f:port":{}}}}}`
		start  = `{"kind":"K","metadata":{"name":"n","labels":{"a":"1"}},"spec":{"selector":{"x":"y"},`
	)
	for name, test := range map[string]struct {
		managers map[string]string
		want     string
	}{
		"no managed fields":     {nil, live},
		"no applier":            {map[string]string{"labeller": `{"f:metadata":{"f:labels":{"f:b":{}}}}`}, live},
		"what nobody owns goes": {map[string]string{"helm": author}, start + `"ports":[{"port":80}]}}`},
		"what another added goes": {map[string]string{"helm": author, "hpa": `{"f:metadata":{"f:labels":{"f:b":{}}},"f:spec":{"f:replicas":{}}}`},
			start + `"ports":[{"port":80}]}}`},
		"an edit by hand stays": {map[string]string{"helm": author, "kubectl": `{"f:spec":{"f:replicas":{}}}`}, start + `"replicas":3,"ports":[{"port":80}]}}`},
		"a value in an item stays": {map[string]string{"helm": author, "bot": `{"f:spec":{"f:ports":{` + tcp + `:{"f:name":{}}}}}`},
			start + `"ports":[{"port":80,"name":"web"}]}}`},
		"the operator is an author": {map[string]string{ownership.Manager: author}, start + `"ports":[{"port":80}]}}`},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			var entries []metav1.ManagedFieldsEntry
			for manager, fields := range test.managers {
				entries = append(entries, metav1.ManagedFieldsEntry{Manager: manager, Operation: metav1.ManagedFieldsOperationApply, FieldsV1: metav1.NewFieldsV1(fields)})
			}
			ledger, err := ownership.Read(entries, "v1")
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(ledger.Authored([]byte(live))).To(MatchJSON(test.want))
		})
	}
}
