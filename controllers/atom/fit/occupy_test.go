package fit

import (
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"
)

func TestSpreadPlacesAllThatFitAndMovesNone(t *testing.T) {
	for seed := range uint64(500) {
		g, random := NewWithT(t), rand.New(rand.NewPCG(seed, 0))
		rooms := make([]Room, 1+random.IntN(6))
		var room, running int64
		for i := range rooms {
			rooms[i].Pods = random.Int64N(9)
			rooms[i].Own = random.Int64N(rooms[i].Pods + 1)
			room, running = room+rooms[i].Pods, running+rooms[i].Own
		}
		replicas, placed := random.Int64N(30), int64(0)
		for i, pods := range spread(rooms, replicas) {
			g.Expect(pods).To(BeNumerically("<=", rooms[i].Pods), "seed %d", seed)
			if placed += pods; replicas >= running {
				g.Expect(pods).To(BeNumerically(">=", rooms[i].Own), "seed %d", seed)
			}
		}
		g.Expect(placed).To(Equal(min(replicas, room)), "seed %d", seed)
	}
	NewWithT(t).Expect(spread([]Room{{Pods: 2}, {Pods: 8}, {Pods: 8}}, 2)).To(Equal([]int64{0, 1, 1}))
}
