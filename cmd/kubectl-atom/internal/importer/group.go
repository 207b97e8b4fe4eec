package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// stages orders the kinds so that what an object belongs to is settled before it is.
var stages = [][]string{
	{render.DeploymentKind, render.StatefulSetKind},
	{render.CronJobKind},
	{"Service", "ServiceAccount", render.ConfigMapKind, render.ClaimKind, "HorizontalPodAutoscaler", "PodDisruptionBudget", "PodMonitor"},
	{"Ingress", "HTTPRoute"},
}

// grouping gives objects to apps.
type grouping struct {
	*index
	options Options
	apps    []*app
	// names are those that Atoms have.
	names map[ref]bool
}

// group gives each object to the app that it belongs to alone, or says why there is none.
func group(objects []*object, options Options) []*app {
	g := grouping{index: newIndex(objects), options: options, names: map[ref]bool{}}
	for _, o := range objects {
		if o.IsAtom() {
			g.names[ref{o.namespace, "", o.Name}] = true
		}
	}
	for _, kinds := range stages {
		for _, o := range objects {
			if o.typed != nil && o.owner == "" && !o.isBackground && slices.Contains(kinds, o.kind) {
				g.place(o)
			}
		}
	}
	return g.apps
}

func (g *grouping) place(o *object) {
	if maker := g.makerOf(o.ref); maker != nil {
		// In a cluster the StatefulSet has made it, and would again.
		o.why, o.isChosen = fmt.Sprintf("%s takes it for one of its volumeClaimTemplates", maker), o.isChosen && o.cleaned == nil
		return
	}
	users, whyNone := g.usersOf(o)
	o.isChosen = o.isChosen || len(users) > 0 && slices.ContainsFunc(users, func(user *object) bool { return user.isChosen })
	if !o.isChosen || !o.isFree() {
		return
	}
	switch app := soleApp(users); {
	case app != nil:
		o.app, app.members = app, append(app.members, o)
	case len(o.pods) > 0:
		g.start(o)
	case len(users) == 0:
		o.why = whyNone
	case len(users) == 1:
		o.why = fmt.Sprintf("it belongs to %s, which no new Atom holds", users[0])
	default:
		o.why = "it is shared by " + list(users)
	}
}

// usersOf returns the objects that decide where one belongs, and what to say if there are none.
func (g *grouping) usersOf(o *object) (users []*object, whyNone string) {
	const selectsNone = "it selects the pods of no workload here"
	switch typed := o.typed.(type) {
	case *corev1.Service:
		if len(typed.Spec.Selector) == 0 {
			return nil, "it has no selector"
		}
		return g.selectedBy(o.namespace, typed.Spec.Selector), selectsNone
	case *policyv1.PodDisruptionBudget:
		return g.selectedBy(o.namespace, labelsIn(ptr.Deref(typed.Spec.Selector, metav1.LabelSelector{}))), selectsNone
	case *monitoringv1.PodMonitor:
		return g.selectedBy(o.namespace, labelsIn(typed.Spec.Selector)), selectsNone
	}
	switch o.kind {
	case render.CronJobKind:
		return g.workloadOf(o), ""
	case "HorizontalPodAutoscaler":
		return g.find(o.scales), "it scales no workload here"
	case "Ingress", "HTTPRoute":
		return g.backendsOf(o), "it leads to no Service here"
	default:
		return g.users[o.ref], "no workload here uses it"
	}
}

// labelsIn returns labels that the selected pods have. Whether an Atom can say the whole selector shows when it is rendered.
func labelsIn(selector metav1.LabelSelector) map[string]string {
	return render.SelectedBy(&selector, &corev1.PodTemplateSpec{}).Labels
}

// workloadOf returns the one whose account, config or claim a CronJob shares or, failing that, whose image it runs.
func (g *grouping) workloadOf(job *object) (found []*object) {
	for _, need := range needsOf(job) {
		if servers := g.servers[need]; len(servers) == 1 && !slices.Contains(found, servers[0]) {
			found = append(found, servers[0])
		}
	}
	if len(found) == 0 && len(job.pods) > 0 {
		found = g.byImage[imageOf(job)]
	}
	if len(found) != 1 {
		return nil
	}
	return found
}

func (g *grouping) backendsOf(route *object) (services []*object) {
	for _, backend := range render.Backends(route.typed) {
		if service := g.objects[ref{route.namespace, "Service", backend.Service}]; service != nil && !slices.Contains(services, service) {
			services = append(services, service)
		}
	}
	return services
}

func (g *grouping) find(name ref) []*object {
	if o := g.objects[name]; o != nil {
		return []*object{o}
	}
	return nil
}

// soleApp returns nil unless one app holds all the objects.
func soleApp(objects []*object) *app {
	if len(objects) == 0 || slices.ContainsFunc(objects, func(o *object) bool { return o.app != objects[0].app }) {
		return nil
	}
	return objects[0].app
}

// start makes an app of a workload or a CronJob, if an Atom can hold that.
func (g *grouping) start(root *object) {
	name := ref{root.namespace, "", root.Name}
	for i := 1; g.names[name]; i++ {
		name.name = strings.TrimSuffix(root.Name+"-"+strings.ToLower(root.Kind)+"-"+strconv.Itoa(i), "-1")
	}
	app := &app{name: name.name, members: []*object{root}, scaler: g.scalers[root.ref], options: g.options}
	if _, err := app.try(app.members); err != nil {
		root.why = err.Error()
		return
	}
	g.names[name], g.apps, root.app = true, append(g.apps, app), app
}

// list names the first few.
func list(objects []*object) string {
	const most = 3
	var names []string
	for _, o := range objects[:min(len(objects), most)] {
		names = append(names, o.String())
	}
	if len(objects) > most {
		names = append(names, fmt.Sprintf("%d more", len(objects)-most))
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
