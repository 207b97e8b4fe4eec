package overview

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

var now = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func holds(conditionType, reason, message string) metav1.Condition {
	return metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: reason, Message: message}
}

// shop has one true condition of Ready, Reconciling and Stalled, or none, and any further ones.
func shop(state, reason, message string, further ...metav1.Condition) *v2.Atom {
	atom := &v2.Atom{ObjectMeta: metav1.ObjectMeta{Namespace: "prod", Name: "shop", CreationTimestamp: metav1.NewTime(now.Add(-time.Hour))}}
	ready := holds("Ready", reason, message)
	if state != "Ready" {
		ready.Status, further = metav1.ConditionFalse, append(further, holds(state, reason, message))
	}
	atom.Status.Conditions, atom.Status.Selector = append([]metav1.Condition{ready}, further...), "app=shop"
	return atom
}

func TestScreen(t *testing.T) {
	atom := shop("Reconciling", v2.ReasonCrashLoopBackOff, "container web keeps exiting with code 1")
	atom.Status.URL, atom.Status.Workflow = "https://shop.example", appsv1.DeploymentStatus{Replicas: 2, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
	atom.Status.CronJobs = []v2.CronJobStatus{{Name: "report", LastResult: v2.JobFailed, LastRunTime: new(metav1.NewTime(now.Add(-5 * time.Minute)))}}
	atom.Status.VolumeClaims = []v2.VolumeClaimStatus{{Name: "data", Message: "no\nvolume"}}
	deployment := &appsv1.Deployment{Status: atom.Status.Workflow}
	deployment.Spec.Template.Spec.Containers = []corev1.Container{{Image: "shop:2"}}
	app := App{Atom: atom, Children: []Child{
		{Kind: "Deployment", Name: "shop", Object: deployment, Pods: []Pod{
			{Name: "shop-a", State: "Running", Ready: "1/1", Restarts: "0", Age: "1h", IsReady: true, IsOld: true},
			{Name: "shop-b", State: "CrashLoopBackOff", Ready: "0/1", Restarts: "3", Age: "1m"},
		}},
		{Kind: "ConfigMap", Name: "env", Object: &corev1.ConfigMap{Data: map[string]string{"A": "1"}}},
		{Kind: "ConfigMap", Name: "env-1234", Object: &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{v2.CopyOfAnnotation: "env"}}}},
		{Kind: "PersistentVolumeClaim", Name: "data", Object: &corev1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{Name: "data"}, Status: corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimPending},
		}},
		{Kind: "Service", Name: "shop", Err: apierrors.NewNotFound(corev1.Resource("services"), "shop")},
		{Kind: "HTTPRoute", Name: "shop", Err: apierrors.NewForbidden(corev1.Resource("httproutes"), "shop", errors.New("no"))},
		{Kind: "CronJob", Name: "report", Object: &batchv1.CronJob{ObjectMeta: metav1.ObjectMeta{Name: "report"}, Spec: batchv1.CronJobSpec{Schedule: "@daily"}}},
	}}
	NewWithT(t).Expect(strings.Split(Printer{Now: now, NamesNamespace: true}.Screen(app), "\n")).To(Equal(strings.Split(`Atom:     shop in prod
State:    CrashLoopBackOff
URL:      https://shop.example
Rollout:  2 in all, 1 updated, 1 ready, 1 available

Atom/shop
├─ Deployment/shop              1/1 ready, shop:2
│  ├─ Pod/shop-b                CrashLoopBackOff, 0/1 ready, restarts 3, age 1m, new revision
│  └─ Pod/shop-a                Running, 1/1 ready, restarts 0, age 1h, old revision
├─ ConfigMap/env                1 key
├─ PersistentVolumeClaim/data   Pending, 0, no volume
├─ Service/shop                 missing
├─ HTTPRoute/shop               cannot be read with your rights
└─ CronJob/report               @daily, last run Failed (5m ago)

Cause:    CrashLoopBackOff: container web keeps exiting with code 1
Next:     read the last run's log: kubectl atom logs shop --previous --all-containers -n prod
          if a change caused it, go back: kubectl atom undo shop -n prod
`, "\n")))
}

func TestScreenOfACanary(t *testing.T) {
	atom := shop("Stalled", v2.ReasonCanaryAborted, "the check failed")
	atom.Status.Workflow.ObservedGeneration = 1
	atom.Status.Rollout = &v2.RolloutStatus{Phase: v2.RolloutFailed, Step: 2, Steps: 3, Job: "shop-check-1"}
	job := func(label string, conditions ...batchv1.JobCondition) *batchv1.Job {
		meta := metav1.ObjectMeta{Labels: map[string]string{label: "shop"}, CreationTimestamp: metav1.NewTime(now.Add(-time.Minute))}
		return &batchv1.Job{ObjectMeta: meta, Status: batchv1.JobStatus{Conditions: conditions}}
	}
	NewWithT(t).Expect(Printer{Now: now}.Screen(App{Atom: atom, Children: []Child{
		{Kind: "Deployment", Name: "shop-canary", Object: &appsv1.Deployment{}, Pods: []Pod{{Name: "a", State: "Running", Ready: "1/1", Restarts: "0", Age: "1m"}}},
		{Kind: JobKind, Name: "shop-before-1", Object: job(v2.BeforeLabel)},
		{Kind: JobKind, Name: "shop-check-1", Object: job(v2.CheckLabel, batchv1.JobCondition{Type: batchv1.JobFailed, Status: corev1.ConditionTrue})},
	}})).To(HaveSuffix(`Canary:   ended at step 2 of 3, weight 0%

Atom/shop
├─ Deployment/shop-canary   0/1 ready
│  └─ Pod/a                 Running, 1/1 ready, restarts 0, age 1m
├─ Job/shop-before-1        before, Running, age 60s
└─ Job/shop-check-1         check, Failed, age 60s

Cause:    CanaryAborted: the check failed
Next:     look at the Job: kubectl describe job/shop-check-1
          make the spec say what runs: kubectl atom undo shop
          or, once the cause is gone, try again: kubectl atom retry shop
`))
}

func TestManyPodsAreCappedWithTheUnreadyFirst(t *testing.T) {
	app := App{Atom: shop("Ready", v2.ReasonRolledOut, ""), Children: []Child{{Kind: "Deployment", Name: "shop", Object: &appsv1.Deployment{}}}}
	for i := range 25 {
		app.Children[0].Pods = append(app.Children[0].Pods, Pod{Name: fmt.Sprint("p", i), IsReady: i != 20})
	}
	NewWithT(t).Expect(Printer{}.Screen(app)).To(MatchRegexp(`Deployment/shop.*\n.*Pod/p20 .*\n(.*Pod/.*\n){9}.*and 15 more\n$`))
}

func TestAdvice(t *testing.T) {
	annotated := func(atom *v2.Atom, key string) *v2.Atom {
		atom.Annotations = map[string]string{key: "true"}
		return atom
	}
	held := func(state, reason, job string) *v2.Atom {
		atom := shop(state, reason, "")
		atom.Status.Rollout = &v2.RolloutStatus{Job: job}
		return atom
	}
	changed := shop("Stalled", v2.ReasonCrashLoopBackOff, "old news")
	changed.Generation++
	paused := holds(v2.PausedCondition, v2.ReasonPaused, "held")
	for name, test := range map[string]struct {
		atom *v2.Atom
		want string
	}{
		"ready":       {shop("Ready", v2.ReasonRolledOut, "fine"), `^$`},
		"rolling out": {shop("Reconciling", v2.ReasonRollingOut, "1 of 2"), `^$`},
		"rolled back": {shop("Stalled", v2.ReasonRolledBack, "went back"), `(?s)history shop.*undo shop.*retry shop$`},
		"not ready":   {shop("Reconciling", v2.ReasonPodNotReady, "probe"), `describe pods -l 'app=shop'`},
		"unobserved":  {changed, `^Cause: +NotObserved: .*\n.*status shop --watch`},
		"unreachable": {
			shop("Ready", v2.ReasonRolledOut, "", holds(v2.UnreachableCondition, v2.ReasonPortNotFound, "no \x1b[2Jport")),
			`^Cause: +PortNotFound: no \\x1b\[2Jport\nNext: .*targetPort`,
		},
		"not reloading":        {shop("Ready", v2.ReasonRolledOut, "", holds(v2.NotReloadingCondition, v2.ReasonSourceUnreadable, "")), `atom restart shop$`},
		"paused and ready":     {annotated(shop("Ready", v2.ReasonRolledOut, "", paused), v2.PausedAnnotation), `^Cause: +Paused: held\n.*atom resume shop$`},
		"paused and behind":    {annotated(shop("", v2.ReasonPaused, "differ", paused), v2.PausedAnnotation), `^Cause: +Paused: differ\n.*atom resume shop$`},
		"before runs":          {held("Reconciling", v2.ReasonBeforeRunning, "j"), `--watch\n.*kubectl logs job/j$`},
		"a first before fails": {held("Stalled", v2.ReasonBeforeFailed, "j"), `describe job/j\n.*edit atom shop\n.*retry shop$`},
		"a step with no Job":   {held("Reconciling", v2.ReasonCanary, ""), `--watch\n.*promote shop\n.*abort shop$`},
		"just resumed":         {shop("", v2.ReasonPaused, "differ", paused), `^Cause: +NotObserved`},
		"Deployment paused":    {shop("", v2.ReasonPaused, ""), `rollout resume deployment -l apps.atom/name=shop$`},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(strings.Join(Printer{}.advice(test.atom), "\n")).To(MatchRegexp(test.want))
		})
	}
}

func TestEveryReasonOfTroubleHasANextStep(t *testing.T) {
	g := NewWithT(t)
	source, err := os.ReadFile("../../../../api/apps/v2/wellknown.go")
	g.Expect(err).NotTo(HaveOccurred())
	var without []string
	for _, match := range regexp.MustCompile(`\tReason\w+ += "(\w+)"`).FindAllStringSubmatch(string(source), -1) {
		if len(nextSteps[match[1]]) == 0 {
			without = append(without, match[1])
		}
	}
	g.Expect(without).To(ConsistOf(v2.ReasonRolledOut, v2.ReasonRollingOut))
}

func TestColour(t *testing.T) {
	NewWithT(t).Expect(Printer{Colour: true}.Progress(shop("Ready", v2.ReasonRolledOut, "fine"))).To(Equal("shop: \x1b[32mReady\x1b[0m: fine"))
}
