package plan_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/plan"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/rollout"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// describe lists each write, with what it waits for.
func describe(planned plan.Plan) (lines []string) {
	add := func(verb string, writes []plan.Write) {
		for _, write := range writes {
			line := verb + " " + write.Kind.Kind
			for _, ref := range slices.Concat(write.AfterOwning, write.AfterApplying) {
				line += " after " + ref.Kind.Kind
			}
			lines = append(lines, line)
		}
	}
	add("apply", planned.Applies)
	add("delete", planned.Deletes)
	return lines
}

func noPods() []*podcache.Pod { return nil }

func TestWrites(t *testing.T) {
	setImage := func(atom *v2.Atom) { atom.Spec.Deployment.Template = *fixture.Template("app:2") }
	setTrack := func(atom *v2.Atom, track string) {
		atom.Spec.Deployment.Template.Labels["track"], atom.Spec.Service.Selector = track, map[string]string{"track": track}
		atom.Spec.Deployment.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": "web"}}
	}
	for name, tc := range map[string]struct {
		// before is applied and rolled out, and then edit happens.
		before  func(*v2.Atom)
		edit    func(*v2.Atom, child.Objects)
		want    []string
		requeue time.Duration
	}{
		"converged": {edit: func(*v2.Atom, child.Objects) {}},
		"new": {
			edit: func(atom *v2.Atom, live child.Objects) { atom.Spec.Route = &v2.Route{}; clear(live) },
			want: []string{"apply Deployment", "apply Service after Deployment", "apply Ingress after Deployment after Service"},
		},
		"a route goes although an unrelated one cannot be made": {
			before: func(atom *v2.Atom) { atom.Spec.Route = &v2.Route{Hosts: []string{"a.example.com"}} },
			edit: func(atom *v2.Atom, _ child.Objects) {
				atom.Spec.Route = &v2.Route{Name: "other", Hosts: []string{"b.example.com"}}
			},
			want: []string{"apply Ingress after Deployment after Service", "delete Ingress"},
		},
		"a renamed CronJob": {
			before: func(atom *v2.Atom) {
				atom.Spec.CronJobs = []v2.CronJob{{ChildMetadata: v2.ChildMetadata{Name: "a"}, Spec: &v2.CronJobSpec{}}}
			},
			edit: func(atom *v2.Atom, _ child.Objects) { atom.Spec.CronJobs[0].Name = "b" },
			want: []string{"apply CronJob after Deployment", "delete CronJob after CronJob"},
		},
		"a new image": {edit: func(atom *v2.Atom, _ child.Objects) { setImage(atom) }, want: []string{"apply Deployment"}},
		"an edited Service": {
			edit: func(_ *v2.Atom, live child.Objects) { fixture.Disown(live[fixture.Service], "spec", "selector") },
			want: []string{"apply Service"},
		},
		"a removed Service": {edit: func(atom *v2.Atom, _ child.Objects) { atom.Spec.Service = nil }, want: []string{"delete Service"}},
		"a stranger's Service that is not asked for": {
			edit: func(atom *v2.Atom, live child.Objects) {
				atom.Spec.Service = nil
				fixture.Stranger(live[fixture.Service])
			},
		},
		"a stranger's Deployment": {
			edit: func(_ *v2.Atom, live child.Objects) {
				fixture.Stranger(live[fixture.Deployment])
				delete(live, fixture.Service)
			},
			want: []string{"apply Service after Deployment"}, requeue: 3 * time.Second,
		},
		"adoption": {
			edit: func(atom *v2.Atom, live child.Objects) {
				atom.Annotations[v2.AdoptAnnotation] = "true"
				fixture.Stranger(live[fixture.Deployment])
			},
			want: []string{"apply Deployment"},
		},
		"another kind of route": {
			before: func(atom *v2.Atom) { atom.Spec.Route = &v2.Route{IngressClassName: "public"} },
			edit: func(atom *v2.Atom, _ child.Objects) {
				atom.Spec.Route = &v2.Route{Gateway: &v2.GatewayReference{Name: "public"}}
			},
			want: []string{"apply HTTPRoute after Deployment after Service", "delete Ingress after HTTPRoute"},
		},
		"paused": {edit: func(atom *v2.Atom, _ child.Objects) {
			atom.Annotations[v2.PausedAnnotation], atom.Spec.Service = "true", nil
			setImage(atom)
		}},
		"invalid":             {edit: func(atom *v2.Atom, _ child.Objects) { atom.Spec.Route = &v2.Route{Path: "api"}; setImage(atom) }},
		"upgraded from 0.2.0": {edit: fixture.Unlabel},
		"upgradeable, and a new image at once": {
			edit: func(atom *v2.Atom, _ child.Objects) { atom.Spec.Upgradeable = true; setImage(atom) },
			want: []string{"apply ControllerRevision", "apply Deployment after ControllerRevision"},
		},
		"upgradeable, and scaled at once": {
			edit: func(atom *v2.Atom, _ child.Objects) {
				atom.Spec.Upgradeable, atom.Spec.Deployment.Replicas = true, new(int32(3))
			},
			want: []string{"apply ControllerRevision", "apply Deployment"},
		},
		"upgradeable, and adopting with a new image": {
			edit: func(atom *v2.Atom, live child.Objects) {
				atom.Spec.Upgradeable, atom.Annotations[v2.AdoptAnnotation] = true, "true"
				fixture.Stranger(live[fixture.Deployment])
				setImage(atom)
			},
			want: []string{"apply ControllerRevision", "apply Deployment after ControllerRevision"},
		},
		"a label that the Service selects by": {
			before: func(atom *v2.Atom) { setTrack(atom, "blue") },
			edit:   func(atom *v2.Atom, _ child.Objects) { setTrack(atom, "green") },
			want:   []string{"apply Service", "apply Deployment after Service"},
		},
		"the port that the route leads to": {
			before: func(atom *v2.Atom) { atom.Spec.Route = &v2.Route{IngressClassName: "public"} },
			edit:   func(atom *v2.Atom, _ child.Objects) { atom.Spec.Service.Ports[0].Port = 81 },
			want:   []string{"apply Service", "apply Ingress after Service"},
		},
		"pods lost outside a rollout": {
			edit: func(_ *v2.Atom, live child.Objects) {
				*fixture.DeploymentStatus(live) = fixture.Stuck("NewReplicaSetAvailable")
			},
			requeue: time.Minute,
		},
		"a new template has proved good": {
			before: func(atom *v2.Atom) { atom.Spec.Upgradeable = true },
			edit:   func(atom *v2.Atom, live child.Objects) { fixture.Revision(atom, live, fixture.Template("app:0"), 1) },
			want:   []string{"apply ControllerRevision", "delete ControllerRevision after ControllerRevision"},
		},
		"a rollout has failed": {
			before: func(atom *v2.Atom) { atom.Spec.Upgradeable = true },
			edit: func(atom *v2.Atom, live child.Objects) {
				fixture.Revision(atom, live, fixture.Template("app:0"), 1)
				*fixture.DeploymentStatus(live) = fixture.Stuck(v2.ReasonDeadlineExceeded)
			},
			want: []string{"apply Deployment"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, atom := NewWithT(t), fixture.Atom()
			if tc.before != nil {
				tc.before(atom)
			}
			live := fixture.Live(atom)
			tc.edit(atom, live)
			history, err := rollout.HistoryOf(atom, live)
			g.Expect(err).NotTo(HaveOccurred())
			observed, unchanged := plan.Observed{Atom: atom, Live: live, History: history, UnfinishedSince: fixture.Now, Pods: noPods}, atom.DeepCopy()

			planned := plan.For(observed, fixture.Now)
			g.Expect(planned.Status.Err).NotTo(HaveOccurred())
			g.Expect(describe(planned)).To(Equal(tc.want))
			g.Expect(planned.RequeueAfter).To(Equal(tc.requeue))
			g.Expect(plan.For(observed, fixture.Now)).To(Equal(planned), "planning is pure")
			g.Expect(atom).To(Equal(unchanged))
		})
	}
}

func TestTheWorkloadWaitsForChangesToSettle(t *testing.T) {
	g, atom := NewWithT(t), fixture.Atom()
	observed := plan.Observed{Atom: atom, Live: fixture.Live(atom), SettlesAt: fixture.Now.Add(time.Second)}
	g.Expect(plan.For(observed, fixture.Now).IsConverged()).To(BeTrue())

	atom.Spec.Deployment.Template = *fixture.Template("app:2")
	g.Expect(plan.For(observed, fixture.Now)).To(And(HaveField("Applies", BeEmpty()), HaveField("RequeueAfter", time.Second)))
	g.Expect(describe(plan.For(observed, observed.SettlesAt))).To(ConsistOf("apply Deployment"))
}

func TestNothingIsWrittenAfterAFailedRead(t *testing.T) {
	planned := plan.For(plan.Observed{Atom: fixture.Atom(), Err: errors.New("timeout")}, fixture.Now)
	g := NewWithT(t)
	g.Expect(describe(planned)).To(BeEmpty())
	g.Expect(planned.Status.Err).To(MatchError("timeout"))
	g.Expect(planned.IsConverged()).To(BeFalse())
}

func TestAnAtomThatIsGoneHasAnEmptyPlan(t *testing.T) {
	NewWithT(t).Expect(plan.For(plan.Observed{}, fixture.Now)).To(BeZero())
}

func TestAWriteWaitsForWhatItNames(t *testing.T) {
	g, atom := NewWithT(t), fixture.Atom()
	live := fixture.Live(atom)
	owning, applying := plan.Write{AfterOwning: []child.Ref{fixture.Service}}, plan.Write{AfterApplying: []child.Ref{fixture.Service}}
	due := func() []bool {
		return []bool{owning.IsDue(fixture.Children(atom, live)), applying.IsDue(fixture.Children(atom, live))}
	}
	g.Expect(due()).To(HaveExactElements(true, true))
	fixture.Disown(live[fixture.Service], "spec")
	g.Expect(due()).To(HaveExactElements(true, false))
	fixture.Stranger(live[fixture.Service])
	g.Expect(due()).To(HaveExactElements(false, false))
}

func TestTheStatusShowsACacheThatLags(t *testing.T) {
	g, atom := NewWithT(t), fixture.Atom()
	observed := plan.Observed{Atom: atom, Live: fixture.Live(atom)}
	atom.Status.Children = fixture.Children(atom, observed.Live).Records()
	g.Expect(observed.LagsBehindStatus()).To(BeFalse())
	observed.Live[fixture.Deployment].SetGeneration(0)
	g.Expect(observed.LagsBehindStatus()).To(BeTrue())
	delete(observed.Live, fixture.Deployment)
	g.Expect(observed.LagsBehindStatus()).To(BeTrue())

	// A Service has no generation to tell by.
	observed.Live = fixture.Live(observed.Atom)
	observed.Live[fixture.Service].GetLabels()[v2.DigestLabel] = "earlier"
	g.Expect(observed.LagsBehindStatus()).To(BeTrue())
}
