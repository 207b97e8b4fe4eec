package podcache

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"unique"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Labels is an immutable, comparable set of labels. It is held once however many
// pods have it, where a map would take some 400 bytes for each.
type Labels struct {
	// text is "key=value," for each key in order. Neither part can hold those marks.
	text unique.Handle[string]
}

// NewLabels returns the labels in a map.
func NewLabels(labels map[string]string) Labels {
	if len(labels) == 0 {
		return Labels{}
	}
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		for _, part := range []string{key, "=", labels[key], ","} {
			text.WriteString(part)
		}
	}
	return Labels{unique.Make(text.String())}
}

// Get returns a label's value, or nothing.
func (l Labels) Get(key string) string {
	for name, value := range l.All() {
		if name == key {
			return value
		}
	}
	return ""
}

// All yields each key and its value.
func (l Labels) All() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		if l == (Labels{}) {
			return
		}
		for pair := range strings.SplitSeq(l.text.Value(), ",") {
			if key, value, found := strings.Cut(pair, "="); found && !yield(key, value) {
				return
			}
		}
	}
}

// Resources is an immutable, comparable ResourceList that is shared like Labels.
type Resources struct {
	// Each value is "quantity format". The format is not always evident from the
	// quantity, and it decides how a sum is spelled.
	pairs Labels
}

// NewResources returns the quantities in a ResourceList.
func NewResources(list corev1.ResourceList) Resources {
	pairs := make(map[string]string, len(list))
	for name, quantity := range list {
		quantity = Printable(quantity)
		pairs[string(name)] = quantity.String() + " " + string(quantity.Format)
	}
	return Resources{NewLabels(pairs)}
}

// AddTo adds the quantities to a total.
func (r Resources) AddTo(total corev1.ResourceList) {
	for name, value := range r.pairs.All() {
		text, format, _ := strings.Cut(value, " ")
		parsed := resource.MustParse(text)
		quantity := resource.Quantity{}
		quantity.Add(parsed)
		quantity.Format = resource.Format(format)

		sum := total[corev1.ResourceName(name)]
		sum.Add(quantity)
		total[corev1.ResourceName(name)] = sum
	}
}

// Printable returns the quantity in a format that can spell it. Past the largest
// suffix a Quantity prints without one, and 8Ei or more does not parse back. It
// stops at 1e30, since a sum with 1e999999 would have a million digits.
func Printable(quantity resource.Quantity) resource.Quantity {
	size := quantity.AsApproximateFloat64()
	if size < 1<<63 || size < 1e21 && quantity.Format == resource.DecimalSI {
		return quantity
	}
	if size >= 1e30 {
		return resource.MustParse("1e30")
	}
	quantity = quantity.DeepCopy()
	return *resource.NewDecimalQuantity(*quantity.AsDec(), resource.DecimalExponent)
}
