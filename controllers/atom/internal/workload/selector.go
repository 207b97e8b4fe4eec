package workload

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// Matcher returns a selector that can be tried on labels. A malformed one, which is the API server's to refuse, matches nothing.
func Matcher(written *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}
