package capacity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	// ByName names the order that the zero Order is.
	ByName     = "name"
	freeSuffix = ".free"
)

// Order puts the fullest first, or those with the most free.
type Order struct {
	resource corev1.ResourceName
	byFree   bool
}

// Orders names those that a report of the resources can be in.
func Orders(resources []corev1.ResourceName) []string {
	names := []string{ByName}
	for _, name := range resources {
		names = append(names, string(name), string(name)+freeSuffix)
	}
	return names
}

// ParseOrder takes one of Orders.
func ParseOrder(text string, resources []corev1.ResourceName) (Order, error) {
	switch name := corev1.ResourceName(strings.TrimSuffix(text, freeSuffix)); {
	case text == ByName:
		return Order{}, nil
	case slices.Contains(resources, name):
		return Order{resource: name, byFree: string(name) != text}, nil
	default:
		return Order{}, fmt.Errorf("must be one of %s", strings.Join(Orders(resources), ", "))
	}
}

func (o Order) compare(first, second Usages) int {
	a, b := first[o.resource], second[o.resource]
	if o.byFree {
		return cmp.Or(b.Free.Cmp(a.Free), b.Tainted.Cmp(a.Tainted))
	}
	return cmp.Compare(b.share(b.Requested), a.share(a.Requested))
}
