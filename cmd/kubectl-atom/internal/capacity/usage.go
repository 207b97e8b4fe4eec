package capacity

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// Usages are by resource.
type Usages map[corev1.ResourceName]Usage

// Usage is that of one resource, on a node or on several.
type Usage struct {
	Requested   resource.Quantity `json:"requested"`
	Allocatable resource.Quantity `json:"allocatable"`
	// Percent is requested over allocatable, as a Noderequest gives it.
	Percent int32 `json:"percent"`

	// What is not requested is Free for any pod, on a Tainted node, or on one that is Unavailable.
	// Each is summed node by node, so that an overfull node takes nothing from another.
	Free        resource.Quantity `json:"free"`
	Tainted     resource.Quantity `json:"tainted"`
	Unavailable resource.Quantity `json:"unavailable"`
}

func (u *Usage) amounts() []*resource.Quantity {
	return []*resource.Quantity{&u.Requested, &u.Allocatable, &u.Free, &u.Tainted, &u.Unavailable}
}

func (u *Usage) add(other Usage) {
	sums := u.amounts()
	for i, amount := range other.amounts() {
		sums[i].Add(*amount)
	}
}

func (u *Usage) finished() Usage {
	u.Percent = int32(min(u.share(u.Requested)*100, math.MaxInt32))
	for _, amount := range u.amounts() {
		*amount = inspect.Printable(*amount)
	}
	return *u
}

// share is 0 if nothing is allocatable. It divides whole thousandths, to round as kubectl does.
func (u *Usage) share(part resource.Quantity) float64 {
	whole := math.Round(u.Allocatable.AsApproximateFloat64() * 1000)
	if whole <= 0 {
		return 0
	}
	return math.Round(part.AsApproximateFloat64()*1000) / whole
}
