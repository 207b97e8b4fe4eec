// Package human words amounts and long lists for a person to read.
package human

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Amount gives CPU in cores and bytes in Ki, Mi, Gi and so on. It rounds down, so that a pod which asks for what is shown as free fits.
func Amount(name corev1.ResourceName, quantity resource.Quantity) string {
	value, suffix := quantity.AsApproximateFloat64(), ""
	if name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage || strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix) {
		for _, larger := range []string{"Ki", "Mi", "Gi", "Ti", "Pi", "Ei"} {
			if value >= 1024 {
				value, suffix = value/1024, larger
			}
		}
	}
	var steps float64
	switch {
	case value >= 1e9:
		return strconv.FormatFloat(quantity.AsApproximateFloat64(), 'g', 3, 64)
	case value >= 100:
		steps = 1
	case value >= 10:
		steps = 10
	case value >= 1:
		steps = 100
	default:
		steps = 1000
	}
	// Without the margin, 290m would be 0.289.
	const margin = 1 + 1e-15
	return strconv.FormatFloat(math.Floor(value*steps*margin)/steps, 'f', -1, 64) + suffix
}

// List joins up to so many items, and counts the rest.
func List(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

// Count puts a number before a noun whose plural is regular.
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

// Tally puts each count before its reason, in the order of the reasons.
func Tally(counts map[string]int) string {
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[reason], reason))
	}
	return strings.Join(parts, ", ")
}
