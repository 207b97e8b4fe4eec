package placement

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/atom-operator/atom-operator/controllers/atom/fit"
)

func TestText(t *testing.T) {
	report := ReportOf("Atom/web", fit.App{Replicas: 8}, fit.Placement{
		Requests: corev1.ResourceList{"pods": resource.MustParse("1"), "cpu": resource.MustParse("2"), "memory": resource.MustParse("1Gi")},
		Rooms: []fit.Room{
			{Node: "a", Pods: 1, Own: 1, Ineligible: fit.Cordoned},
			{Node: "b", Pods: 2, Scarcest: "memory"},
			{Node: "c", Scarcest: "cpu", Left: resource.MustParse("100m")},
			{Node: "d", Scarcest: "cpu", Left: resource.MustParse("1500m")},
			{Node: "e", Scarcest: "pods"},
			{Node: "f", Ineligible: fit.NotReady},
			{Node: "g", Ineligible: fit.NotSelected},
			{Node: "h", Ineligible: fit.Tainted, Taint: &corev1.Taint{Key: "team", Value: "a", Effect: corev1.TaintEffectNoSchedule}},
		},
	})
	const want = `
Atom/web: 3 of 8 replicas fit
Each requests cpu 2, memory 1Gi.

NODE   ROOM   RUNNING   LIMITED BY
b      2      0         memory
a      1      1         cordoned

NO ROOM                                    NODES   NAMES
too little cpu (at most 1.5 free)          2       c, d
not ready                                  1       f
not selected by nodeSelector or affinity   1       g
out of pod slots                           1       e
tainted team=a:NoSchedule                  1       h
`
	if got := "\n" + report.Text(); got != want {
		t.Errorf("got:%s\nwant:%s", got, want)
	}
}

func TestTheVerdictIsHedgedByWhatIsNotModelled(t *testing.T) {
	ports, priority := fit.Caveat{What: "host ports"}, fit.Caveat{What: "priority", MayAdd: true}
	for _, tc := range []struct {
		replicas        int32
		caveats         []fit.Caveat
		verdict, remark string
	}{
		{3, nil, "3 of 3 replicas fit, with room for 3 in all", ""},
		{2, []fit.Caveat{ports}, "2 of 2 replicas may fit, with room for at most 3 in all", "The count is an upper bound. Not modelled: host ports."},
		{4, []fit.Caveat{ports}, "at most 3 of 4 replicas fit", "The count is an upper bound. Not modelled: host ports."},
		{4, []fit.Caveat{priority, ports}, "perhaps 3 of 4 replicas fit", "The true count is unknown. Not modelled: priority; host ports."},
	} {
		text := ReportOf("", fit.App{Replicas: tc.replicas}, fit.Placement{Rooms: []fit.Room{{Pods: 3}}, Caveats: tc.caveats}).Text()
		NewWithT(t).Expect(strings.Split(text, "\n")[:3]).To(HaveExactElements(tc.verdict, HavePrefix("Each requests nothing"), tc.remark))
	}
}

func TestManyNodesFitOnAScreen(t *testing.T) {
	var rooms []fit.Room
	for i := range 2000 {
		name := fmt.Sprint("node-", i)
		rooms = append(rooms, fit.Room{Node: name, Pods: 2, Scarcest: "cpu"}, fit.Room{Node: name, Ineligible: fit.Cordoned},
			fit.Room{Node: name, Ineligible: fit.Tainted, Taint: &corev1.Taint{Key: name}})
	}
	g, report := NewWithT(t), ReportOf("", fit.App{}, fit.Placement{Rooms: rooms})
	g.Expect(report.Nodes).To(HaveLen(6000))
	g.Expect(strings.Count(report.Text(), "\n")).To(BeNumerically("<", 30))
	g.Expect(report.Text()).To(And(
		ContainSubstring("and 1990 more nodes, with room for 3980\n"),
		ContainSubstring("node-0, node-1, node-2 and 1997 more\n"), HaveSuffix("and 1991 more nodes, for other reasons\n"),
	))
}
