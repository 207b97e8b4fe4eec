package canary

import v2 "github.com/atom-operator/atom-operator/api/apps/v2"

// MaxPodShare is the greatest weight that a canary can have by its pods alone, since it never outgrows the stable Deployment.
const MaxPodShare = 50

// Steps returns those of a canary, or the default.
func Steps(asked *v2.Canary) []v2.CanaryStep {
	if len(asked.Steps) == 0 {
		return []v2.CanaryStep{{Weight: 10}}
	}
	return asked.Steps
}

// Size returns how many pods a canary needs for a weight, beside so many stable ones.
func Size(weight, stable int32, isWeighted bool) int32 {
	percent, pods := int64(weight), int64(stable)
	size := (pods*percent + 99) / 100
	if !isWeighted {
		// It adds to the pods that it is a share of. The nearest number is taken.
		percent = min(percent, MaxPodShare)
		size = (2*pods*percent + 100 - percent) / (2 * (100 - percent))
	}
	return min(max(int32(size), 1), stable) //nolint:gosec // It is no more than stable.
}

// PodShare returns the percentage of the ready pods that are the canary's. It is zero only if none is.
func PodShare(canary, stable int32) int32 {
	if canary == 0 {
		return 0
	}
	return max(1, (200*canary+canary+stable)/(2*(canary+stable)))
}
