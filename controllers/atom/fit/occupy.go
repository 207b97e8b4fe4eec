package fit

import (
	"cmp"
	"math"
	"slices"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
)

// Occupy changes the Noderequests that the placement was made from, as if the app ran with so many replicas, or as many as fit.
func (p Placement) Occupy(requests []nrv1.Noderequest, replicas int32) {
	for i, pods := range spread(p.Rooms, int64(replicas)) {
		for name, amounts := range requests[i].Status.Resources {
			wanted := p.Requests[name].DeepCopy()
			wanted.Mul(pods)
			amounts.Requested.Add(wanted)
			amounts.Requested.Sub(p.held[i][name])
			requests[i].Status.Resources[name] = amounts
		}
	}
}

// spread leaves pods where they run, and shares the rest out by the room that is left, much as the scheduler does.
func spread(rooms []Room, replicas int64) []int64 {
	pods, order := make([]int64, len(rooms)), make([]int, len(rooms))
	var spare int64
	for i, room := range rooms {
		pods[i], order[i] = min(room.Own, room.Pods, replicas), i
		replicas, spare = replicas-pods[i], spare+room.Pods-pods[i]
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rooms[b].Pods-pods[b], rooms[a].Pods-pods[a]) })
	for _, i := range order {
		if left := rooms[i].Pods - pods[i]; left > 0 {
			share := min(left, replicas, int64(math.Ceil(float64(replicas)*float64(left)/float64(spare))))
			pods[i], replicas, spare = pods[i]+share, replicas-share, spare-left
		}
	}
	return pods
}
