package drain

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// plenty is more than any node has of anything, and thousands of it add up without overflow.
const plenty = 1 << 48

// amounts are in the scheduler's units: thousandths of a CPU, and whole ones of the rest.
type amounts map[corev1.ResourceName]int64

func amountsOf(list corev1.ResourceList) amounts {
	a := make(amounts, len(list))
	for name, quantity := range list {
		a[name] = amountOf(name, quantity)
	}
	return a
}

func amountOf(name corev1.ResourceName, quantity resource.Quantity) int64 {
	switch {
	case quantity.CmpInt64(plenty) > 0:
		return plenty
	case name == corev1.ResourceCPU:
		return min(quantity.MilliValue(), plenty)
	default:
		return quantity.Value()
	}
}

func quantityOf(name corev1.ResourceName, amount int64) *resource.Quantity {
	if name == corev1.ResourceCPU {
		return resource.NewMilliQuantity(amount, resource.DecimalSI)
	}
	return resource.NewQuantity(amount, resource.BinarySI)
}

func (a amounts) minus(b amounts) amounts {
	left := maps.Clone(a)
	for name, amount := range b {
		left[name] -= amount
	}
	return left
}

// lacks returns the first resource by name of which there is too little, or nothing. What is not asked for is not checked.
func (a amounts) lacks(wanted amounts) (first corev1.ResourceName) {
	for name, amount := range wanted {
		if amount > 0 && amount > a[name] && (first == "" || name < first) {
			first = name
		}
	}
	return first
}

func (a amounts) covers(wanted amounts) bool { return a.lacks(wanted) == "" }

// holds returns how many pods of a size fit.
func (a amounts) holds(each amounts) int64 {
	pods := int64(plenty)
	for name, amount := range each {
		if amount > 0 {
			pods = min(pods, max(a[name], 0)/amount)
		}
	}
	return pods
}
