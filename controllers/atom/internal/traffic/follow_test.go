package traffic_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/traffic"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// template reads labels and an optional port, as in "app=web http:8080".
func template(text string) *corev1.PodTemplateSpec {
	pairs, port, _ := strings.Cut(text, " ")
	made := &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{}}}}
	made.Labels, _ = labels.ConvertSelectorToLabelsMap(pairs)
	if name, number, found := strings.Cut(port, ":"); found {
		made.Spec.Containers[0].Ports = []corev1.ContainerPort{{Name: name, ContainerPort: intstr.Parse(number).IntVal}}
	}
	return made
}

// service reads a selector and a target port, as in "app=web http".
func service(text string) *corev1.Service {
	pairs, target, _ := strings.Cut(text, " ")
	made := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "web"}}
	made.Spec.Ports = []corev1.ServicePort{{Port: 80, Protocol: corev1.ProtocolTCP, TargetPort: intstr.Parse(target)}}
	made.Spec.Selector, _ = labels.ConvertSelectorToLabelsMap(pairs)
	return made
}

func describe(s *corev1.Service) string {
	return labels.Set(s.Spec.Selector).String() + " " + s.Spec.Ports[0].TargetPort.String()
}

func pod(deployment, text string, ready bool) *podcache.Pod {
	return podOf(deployment, "hash", text, ready)
}

func podOf(deployment, hash, text string, ready bool) *podcache.Pod {
	from := template(text)
	from.Labels[appsv1.DefaultDeploymentUniqueLabelKey] = hash
	from.OwnerReferences = []metav1.OwnerReference{{Kind: "ReplicaSet", Name: deployment + "-" + hash, Controller: new(true)}}
	made := podcache.Slim(&corev1.Pod{ObjectMeta: from.ObjectMeta, Spec: from.Spec})
	made.Ready = ready
	return made
}

// rollingOut describes a Deployment of one pod that has the running template and has not finished.
func rollingOut(inSpec, desired, running string, pods ...*podcache.Pod) traffic.Pods {
	return traffic.Pods{
		InSpec: template(inSpec), Desired: template(desired), InNamespace: func() []*podcache.Pod { return pods },
		IsRolledBack: desired != inSpec, IsWritten: func() bool { return running == desired },
		Running: workload.Of(&appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Spec: appsv1.DeploymentSpec{Template: *template(running)}}),
	}
}

func TestFollow(t *testing.T) {
	for name, tc := range map[string]struct {
		// The template goes from old to next, and the Service from live to asked.
		old, next, live, asked, stranger string
		// The Service is as wanted while only old pods are ready, once as many new ones are, and after a rollback.
		starting, even, back string
	}{
		"a new image": {
			old: "app=web", next: "app=web", live: "app=web 80", asked: "app=web 80",
			starting: "app=web 80", even: "app=web 80", back: "app=web 80",
		},
		"one of two selected labels": {
			old: "app=web,track=blue", next: "app=web,track=green", live: "app=web,track=blue 80", asked: "app=web,track=green 80",
			starting: "app=web 80", even: "app=web 80", back: "app=web,track=blue 80",
		},
		"the only selected label": {
			old: "app=web,track=blue", next: "app=web,track=green", live: "track=blue 80", asked: "track=green 80",
			starting: "app=web 80", even: "app=web 80", back: "track=blue 80",
		},
		"the only label": {
			old: "track=blue", next: "track=green", live: "track=blue 80", asked: "track=green 80",
			starting: "track=blue 80", even: "track=green 80", back: "track=blue 80",
		},
		"the common label is another app's too": {
			old: "app=web,track=blue", next: "app=web,track=green", live: "app=web,track=blue 80", asked: "app=web,track=green 80", stranger: "app=web,track=red",
			starting: "app=web,track=blue 80", even: "app=web,track=green 80", back: "app=web,track=blue 80",
		},
		"a renamed port": {
			old: "app=web http:8080", next: "app=web web:8080", live: "app=web http", asked: "app=web web",
			starting: "app=web 8080", even: "app=web 8080", back: "app=web http",
		},
		"a port's number": {
			old: "app=web http:8080", next: "app=web http:9090", live: "app=web 8080", asked: "app=web 9090",
			starting: "app=web http", even: "app=web http", back: "app=web 8080",
		},
		"a port's name and number": {
			old: "app=web http:8080", next: "app=web web:9090", live: "app=web http", asked: "app=web web",
			starting: "app=web http", even: "app=web web", back: "app=web http",
		},
		"a port that gets a name": {
			old: "app=web", next: "app=web http:8080", live: "app=web 8080", asked: "app=web http",
			starting: "app=web 8080", even: "app=web 8080", back: "app=web 8080",
		},
		"a port that is only now declared": {
			old: "app=web metrics:9100", next: "app=web :8080", live: "app=web 8080", asked: "app=web 8080",
			starting: "app=web 8080", even: "app=web 8080", back: "app=web 8080",
		},
		"a Service for other pods": {
			old: "app=web", next: "app=web,track=green", live: "app=web 80", asked: "app=db 80",
			starting: "app=db 80", even: "app=db 80", back: "app=db 80",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, live := NewWithT(t), service(tc.live)
			follow := func(pods traffic.Pods) string {
				desired := service(tc.asked)
				g.Expect(traffic.Follow(desired, live, pods)).To(Succeed())
				live = desired
				return describe(live)
			}
			serving, stranger := pod("web", tc.old, true), pod("other", tc.stranger, true)
			g.Expect(follow(rollingOut(tc.next, tc.next, tc.old, stranger, serving))).To(Equal(tc.starting))
			g.Expect(follow(rollingOut(tc.next, tc.next, tc.next, stranger, serving, pod("web", tc.next, false)))).To(Equal(tc.starting))
			g.Expect(follow(rollingOut(tc.next, tc.next, tc.next, stranger, serving, pod("web", tc.next, true)))).To(Equal(tc.even))
			g.Expect(follow(rollingOut(tc.next, tc.next, tc.next, stranger, pod("web", tc.next, false)))).To(Equal(tc.asked), "the old pods are gone")
			follow(rollingOut(tc.next, tc.old, tc.next, stranger))
			g.Expect(follow(rollingOut(tc.next, tc.old, tc.old, stranger, serving))).To(Equal(tc.back))

			done := rollingOut(tc.next, tc.next, tc.next)
			done.InNamespace = nil
			done.Running = workload.Of(&appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: new(int32(0)), Template: *done.InSpec}})
			g.Expect(follow(done)).To(Equal(tc.asked))
			g.Expect(live.Annotations).NotTo(HaveKey(v2.PreviousAnnotation))
		})
	}
}

func TestFollowAnUndeclaredPort(t *testing.T) {
	const old, next = "app=web metrics:1", "app=web metrics:2"
	// In ready, each letter is a pod and names its ReplicaSet. The spec leads to 8080 with the old template, and to 9090 with the next.
	type step struct{ inSpec, desired, running, ready, want string }
	release := func(ready, want string) step { return step{next, next, next, ready, want} }
	rollback := func(ready, want string) step { return step{next, old, old, ready, want} }
	revert := func(ready, want string) step { return step{old, old, old, ready, want} }
	edit, moved := step{next, next, old, "aa", "8080 following"}, release("bbb", "9090 following")
	for name, steps := range map[string][]step{
		"a release":                  {edit, release("aab", "8080 following"), release("ab", "9090 following"), release("b", "9090")},
		"new pods that fail":         {edit, release("ab", "9090 following"), release("aa", "8080 following")},
		"no pods for a while":        {edit, release("", "9090 following"), rollback("", "8080 following")},
		"a rollback":                 {edit, moved, rollback("bbb", "9090 following"), rollback("ab", "8080 following"), rollback("a", "8080 following")},
		"a rollback that reloads":    {edit, moved, rollback("c", "8080 following")},
		"an edit that is taken back": {edit, moved, revert("abb", "9090 following"), revert("ab", "8080 following"), revert("a", "8080")},
		"only the port changes":      {release("a", "9090")},
		"during a stuck rollout":     {release("aa", "9090")},
		"during an earlier rollback": {rollback("a", "9090")},
	} {
		t.Run(name, func(t *testing.T) {
			g, live := NewWithT(t), service("app=web 8080")
			for i, s := range steps {
				var ready []*podcache.Pod
				var count int32
				for _, hash := range s.ready {
					ready, count = append(ready, podOf("web", string(hash), old, true)), count+1
				}
				pods, desired := rollingOut(s.inSpec, s.desired, s.running, ready...), service(map[string]string{old: "app=web 8080", next: "app=web 9090"}[s.inSpec])
				// The Deployment has one replica, so it is complete with one pod.
				deployment, _ := pods.Running.Object().(*appsv1.Deployment)
				deployment.Status = appsv1.DeploymentStatus{Replicas: count, UpdatedReplicas: 1, AvailableReplicas: count}
				g.Expect(traffic.Follow(desired, live, pods)).To(Succeed())
				g.Expect(traffic.MustLead(desired, live, pods)).To(Equal(s == edit), "step %d", i)
				got := desired.Spec.Ports[0].TargetPort.String()
				if live = desired; metav1.HasAnnotation(live.ObjectMeta, v2.PreviousAnnotation) {
					got += " following"
				}
				g.Expect(got).To(Equal(s.want), "step %d", i)
			}
		})
	}
}

// Whatever edits come while one template serves, and whichever of their pods exist, it keeps its traffic.
func TestTheServingPodsAreAlwaysReached(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	draw := func() (pods, asked string) {
		selector := []string{"", "app=web,"}[random.IntN(2)] + fmt.Sprint("track=", random.IntN(3))
		port := []string{fmt.Sprint("p", random.IntN(3)), fmt.Sprint(8080 + random.IntN(3))}
		return selector + " " + strings.Join(port, ":"), selector + " " + port[random.IntN(2)]
	}
	for range 500 {
		serving, asked := draw()
		running, live, pods := serving, service(asked), []*podcache.Pod{pod("web", serving, true), pod("other", "app=web", random.IntN(2) == 0)}
		for range 4 {
			inSpec, asked := draw()
			desired, wanted := []string{inSpec, serving}[random.IntN(2)], service(asked)
			g.Expect(traffic.Follow(wanted, live, rollingOut(inSpec, desired, running, pods...))).To(Succeed())
			story := fmt.Sprintf("%s serves, %s is asked for, and the Service is %s", serving, asked, describe(wanted))
			g.Expect(labels.SelectorFromSet(wanted.Spec.Selector).Matches(labels.Set(template(serving).Labels))).To(BeTrue(), story)
			g.Expect(pods[0].Ports().Set().Has(wanted.Spec.Ports[0].TargetPort, "")).To(BeTrue(), story)
			g.Expect(wanted.Spec.Selector).To(HaveKey("track"), "the other app's pod stays out: "+story)
			running, live, pods = desired, wanted, append(slices.Clip(pods), pod("web", desired, false))
		}
	}
}

// BenchmarkFollow renames every port of a Service. The time for each port should not grow with their number.
func BenchmarkFollow(b *testing.B) {
	for _, count := range []int32{100, 1000} {
		b.Run(fmt.Sprint(count, " ports"), func(b *testing.B) {
			pods, live, asked := rollingOut("app=web", "app=web", "app=web", pod("web", "app=web", true)), service("app=web 1"), service("app=web 1")
			with := func(prefix string, s *corev1.Service, templates ...*corev1.PodTemplateSpec) {
				s.Spec.Ports = nil
				for number := int32(1); number <= count; number++ {
					name := fmt.Sprint(prefix, number)
					s.Spec.Ports = append(s.Spec.Ports, corev1.ServicePort{Name: name, Port: number, TargetPort: intstr.FromString(name)})
					for _, t := range templates {
						t.Spec.Containers[0].Ports = append(t.Spec.Containers[0].Ports, corev1.ContainerPort{Name: name, ContainerPort: number})
					}
				}
			}
			with("old", live, pods.Running.Template())
			with("new", asked, pods.InSpec, pods.Desired)
			for b.Loop() {
				NewWithT(b).Expect(traffic.Follow(asked.DeepCopy(), live, pods)).To(Succeed())
			}
		})
	}
}
