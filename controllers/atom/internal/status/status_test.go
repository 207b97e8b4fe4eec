package status_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/reload"
)

var (
	errTimeout   = errors.New("timeout")
	errForbidden = apierrors.NewForbidden(schema.GroupResource{Resource: "things"}, "web", errors.New("no"))
)

// describe gives the conditions that are true, the status column and the message.
func describe(of v2.AtomStatus) string {
	var names []string
	for _, condition := range of.Conditions {
		if condition.Status == metav1.ConditionTrue {
			names = append(names, condition.Type)
		}
	}
	return strings.Join(names, ",") + " " + of.Summary.Status + ": " + meta.FindStatusCondition(of.Conditions, "Ready").Message
}

func TestConditions(t *testing.T) {
	pause := func(atom *v2.Atom) { atom.Annotations[v2.PausedAnnotation] = "true" }
	fail := func(ref child.Ref, err error) func(*status.Input) {
		return func(in *status.Input) { in.Children.Find(ref).Err = err }
	}
	removeService := func(atom *v2.Atom, _ child.Objects) { atom.Spec.Service = nil }
	takeService := func(_ *v2.Atom, live child.Objects) { fixture.Stranger(live[fixture.Service]) }
	rollBack := func(in *status.Input) {
		in.Rollout.Rollback = &v2.Rollback{RunningImage: "app:0", FailedImage: "app:1", FailedRevision: "2", Cause: "slow"}
	}
	const wentBack = "went back to app:0, since revision 2 (app:1) failed: slow; change the template, or the annotation apps.atom/retry, to try again"
	crash := func(in *status.Input) { in.PodFailure.Reason, in.PodFailure.Message = "Crash", "code 1" }
	losePods := func(_ *v2.Atom, live child.Objects) {
		lost := fixture.Stuck("NewReplicaSetAvailable")
		lost.Replicas, lost.UpdatedReplicas, lost.AvailableReplicas = 2, 2, 0
		*fixture.DeploymentStatus(live) = lost
	}
	lateAt := func(moment time.Time) func(*v2.Atom, child.Objects) {
		return func(_ *v2.Atom, live child.Objects) {
			late := fixture.Stuck(v2.ReasonDeadlineExceeded)
			late.Conditions[0].LastUpdateTime.Time = moment
			*fixture.DeploymentStatus(live) = late
		}
	}
	for name, tc := range map[string]struct {
		cluster func(*v2.Atom, child.Objects)
		input   func(*status.Input)
		// want is the start of what describe returns.
		want string
	}{
		"ready":        {want: "Ready Ready"},
		"invalid":      {input: func(in *status.Input) { in.Invalid = field.ErrorList{field.Required(field.NewPath("a"), "")} }, want: "Stalled InvalidSpec: a: Required"},
		"a taken name": {cluster: takeService, want: "Stalled NameTaken: Service web already exists and is not this Atom's"},
		"a name that is coming free": {
			cluster: func(_ *v2.Atom, live child.Objects) {
				live[fixture.Service].SetDeletionTimestamp(&metav1.Time{Time: fixture.Now})
			},
			want: "Reconciling NameTaken: waiting for the previous Service web",
		},
		"a passing fault":                 {input: fail(fixture.Service, errTimeout), want: "Reconciling Retrying: writing Service web: timeout"},
		"a refusal":                       {input: fail(fixture.Service, errForbidden), want: "Stalled ChildRefused: Service web is refused: spec.service: "},
		"contested":                       {input: fail(fixture.Service, child.ErrContested), want: "Stalled Contested: something else keeps changing Service web"},
		"Stalled goes before Reconciling": {cluster: takeService, input: fail(fixture.Deployment, errTimeout), want: "Stalled NameTaken"},
		"a failed delete": {
			cluster: removeService, input: func(in *status.Input) { in.Children.Obsolete[0].Err = errTimeout },
			want: "Reconciling Retrying: deleting Service web: timeout",
		},
		"a refused delete": {
			cluster: removeService, input: func(in *status.Input) { in.Children.Obsolete[0].Err = errForbidden },
			want: "Stalled ChildRefused: deleting Service web is refused",
		},
		"rolled back": {input: rollBack, want: "Stalled RolledBack: went back to app:0, since revision 2 (app:1) failed"},
		"a reload rolled back": {
			input: func(in *status.Input) {
				in.Rollout.Rollback = &v2.Rollback{RunningImage: "app:1", FailedImage: "app:1", FailedRevision: "2", ChangedConfig: "ConfigMap a"}
			},
			want: "Stalled RolledBack: went back to app:1, since revision 2 (a change to ConfigMap a) failed",
		},
		"rolled back, and up with other trouble": {
			input: func(in *status.Input) { rollBack(in); fail(fixture.Service, errTimeout)(in) },
			want:  "Stalled RolledBack: " + wentBack + "; now Retrying: writing Service web",
		},
		"rolled back, and without its Service": {cluster: takeService, input: rollBack, want: "Stalled NameTaken: Service web already exists"},
		"rolled back, and without pods": {
			cluster: losePods, input: func(in *status.Input) { rollBack(in); crash(in) },
			want: "Stalled Crash: code 1; earlier it " + wentBack,
		},
		"late":                         {cluster: lateAt(fixture.Now.Add(time.Second)), want: "Stalled ProgressDeadlineExceeded"},
		"late before the last edit":    {cluster: lateAt(fixture.Now), want: "Reconciling RollingOut"},
		"late before it, and crashing": {cluster: lateAt(fixture.Now), input: crash, want: "Stalled Crash"},
		"late before it, and again":    {cluster: lateAt(fixture.Now), input: func(in *status.Input) { in.IsOverdue = true }, want: "Stalled ProgressDeadlineExceeded"},
		"pods lost":                    {cluster: losePods, input: crash, want: "Reconciling Crash: code 1"},
		"pods lost for too long":       {cluster: losePods, input: func(in *status.Input) { crash(in); in.IsOverdue = true }, want: "Stalled Crash: code 1"},
		"pods lost since before a restart": {
			cluster: losePods, want: "Stalled ProgressDeadlineExceeded: 0 of 2 pods are available",
			input: func(in *status.Input) {
				before := *in
				before.IsOverdue = true
				in.Atom.Status = status.For(before, fixture.Now)
			},
		},
		"pods of a vast Atom lost since before a restart": {
			cluster: losePods, want: "Stalled ProgressDeadlineExceeded: 0 of 2 pods are available",
			input: func(in *status.Input) {
				before := *in
				before.IsOverdue = true
				in.Atom.Status = status.Brief(status.For(before, fixture.Now))
			},
		},
		"unreachable": {
			input: func(in *status.Input) {
				in.Unreachable.Reason, in.Unreachable.Message = v2.ReasonNoPodsSelected, "none"
			},
			want: "Ready,Unreachable Ready,Unreachable",
		},
		"a rollback that is not written": {
			cluster: func(_ *v2.Atom, live child.Objects) { fixture.Disown(live[fixture.Deployment], "spec") },
			input:   func(in *status.Input) { rollBack(in); fail(fixture.Deployment, errTimeout)(in) },
			want:    "Reconciling Retrying",
		},
		"not rolled back": {
			cluster: func(_ *v2.Atom, live child.Objects) { *fixture.DeploymentStatus(live) = fixture.Stuck("") },
			input:   func(in *status.Input) { in.Rollout.NotRolledBack = "no way back" },
			want:    "Stalled RollingOut: 1 of 2 pods are updated; not rolled back: no way back",
		},
		"paused": {cluster: func(atom *v2.Atom, _ child.Objects) { pause(atom) }, want: "Ready,Paused Ready,Paused"},
		"paused through the upgrade from 0.2.0": {
			cluster: func(atom *v2.Atom, live child.Objects) { pause(atom); fixture.Unlabel(atom, live) }, want: "Ready,Paused Ready,Paused",
		},
		"paused with a change waiting": {
			cluster: func(atom *v2.Atom, live child.Objects) { pause(atom); takeService(atom, live) }, want: "Paused Paused: the children differ",
		},
		"not reloading": {
			input: func(in *status.Input) {
				in.UnreadSources = map[reload.Source]error{{Kind: reload.Secret, Name: "db"}: errForbidden}
			},
			want: "Ready,NotReloading Ready,NotReloading",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, atom := NewWithT(t), fixture.Atom()
			live := fixture.Live(atom)
			if tc.cluster != nil {
				tc.cluster(atom, live)
			}
			in := status.Input{Atom: atom, Children: fixture.Children(atom, live)}
			if tc.input != nil {
				tc.input(&in)
			}
			atom.Status = status.For(in, fixture.Now)
			g.Expect(describe(atom.Status)).To(HavePrefix(tc.want))
			g.Expect(status.For(in, fixture.Now.Add(time.Hour))).To(Equal(atom.Status), "time alone causes no write")
		})
	}
}

func TestSummaryFollowsTheChildren(t *testing.T) {
	g, atom := NewWithT(t), fixture.Atom()
	atom.Spec.Route = &v2.Route{Hosts: []string{"example.com"}}
	live := fixture.Live(atom)
	atom.Spec.Deployment.Template, atom.Annotations[v2.PausedAnnotation] = *fixture.Template("app:2"), "true"
	g.Expect(status.For(status.Input{Atom: atom, Children: fixture.Children(atom, live)}, fixture.Now)).To(And(
		HaveField("Summary", And(HaveField("Ready", "2/2"), HaveField("Image", "app:1"), HaveField("Service", "ClusterIP"), HaveField("Ports", "80/TCP"))),
		HaveField("Selector", "app=web"), HaveField("Workflow", fixture.RolledOut()), HaveField("URL", "http://example.com/"),
	))
	g.Expect(status.For(status.Input{Atom: atom, Children: fixture.Children(atom, nil)}, fixture.Now)).To(And(
		HaveField("Summary", And(HaveField("Ready", "0/2"), HaveField("Image", "app:2"), HaveField("Service", ""))), HaveField("URL", ""),
	))
}

func TestAFailedReadIsReportedOnceAndLosesNothing(t *testing.T) {
	g, atom := NewWithT(t), fixture.Atom()
	in := status.Input{Atom: atom, Children: fixture.Children(atom, fixture.Live(atom))}
	in.Rollout.Rollback = &v2.Rollback{Attempt: "a"}
	before := status.For(in, fixture.Now)

	atom.Status = before
	atom.Status = status.For(status.Input{Atom: atom, Err: errTimeout}, fixture.Now)
	g.Expect(describe(atom.Status)).To(Equal("Reconciling Retrying: timeout"))
	g.Expect(atom.Status).To(And(HaveField("Children", before.Children), HaveField("Rollback", before.Rollback)))
	g.Expect(status.For(status.Input{Atom: atom, Err: errors.New("another text")}, fixture.Now)).To(Equal(atom.Status))
}

func TestColumnsAreShortened(t *testing.T) {
	g, atom := NewWithT(t), fixture.Atom()
	atom.Spec.Deployment.Template.Spec.Containers = []corev1.Container{
		{Name: "app", Image: "example.com/team/shop:1.4"}, {Name: "proxy", Image: "example.com/proxy@sha256:0123456789abcdef"},
	}
	for port := range int32(3) {
		atom.Spec.Service.Ports = append(atom.Spec.Service.Ports, corev1.ServicePort{Port: 8080 + port, Protocol: corev1.ProtocolTCP})
	}
	summary := status.For(status.Input{Atom: atom, Children: fixture.Children(atom, fixture.Live(atom))}, fixture.Now).Summary
	g.Expect(summary).To(And(HaveField("Image", "shop:1.4,+1"), HaveField("Ports", "80/TCP,+3")))
}
