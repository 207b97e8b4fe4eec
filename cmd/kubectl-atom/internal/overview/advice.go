package overview

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// step is something to do and, if there is one, the command for it. NAME, SELECTOR, CHILDREN and JOB stand for the Atom's.
type step struct{ purpose, command string }

var (
	follow      = step{"follow it", "kubectl atom status NAME --watch"}
	undo        = step{"if a change caused it, go back", "kubectl atom undo NAME"}
	crashLog    = step{"read the last run's log", "kubectl atom logs NAME --previous --all-containers"}
	podEvents   = step{"read the pods' Events", "kubectl describe pods -l SELECTOR"}
	keepRunning = step{"make the spec say what runs", "kubectl atom undo NAME"}
	tryAgain    = step{"or, when it can succeed, try again", "kubectl atom retry NAME"}
	jobLog      = step{"once the Job's pod has started, read its log", "kubectl logs job/JOB"}
	failedJob   = step{"look at the Job", "kubectl describe job/JOB"}
	abort       = step{"or go back", "kubectl atom abort NAME"}
	editCommand = "kubectl edit atom NAME"
)

// nextSteps has every reason of a condition that means trouble.
var nextSteps = map[string][]step{
	inspect.ReasonNotObserved:  {follow, {purpose: "if this lasts, ask an administrator whether the operator runs and watches this namespace"}},
	v2.ReasonPodsRefused:       {{"see what the namespace allows", "kubectl describe quota,limits"}, {"make the pods fit its limits and its policy", editCommand}},
	v2.ReasonUnschedulable:     {{"add a node, or ease the pods' requests and placement", editCommand}, undo},
	v2.ReasonImagePullBackOff:  {{"check imagePullSecrets, or correct the image", "kubectl atom set image NAME CONTAINER=IMAGE"}, undo},
	v2.ReasonCannotStart:       {{"create what is missing, or correct the container", editCommand}, undo},
	v2.ReasonCrashLoopBackOff:  {crashLog, undo},
	v2.ReasonOOMKilled:         {crashLog, {"raise resources.limits.memory", editCommand}},
	v2.ReasonPodNotReady:       {podEvents, {"read their logs", "kubectl atom logs NAME"}},
	v2.ReasonClaimUnbound:      {{"see which volume or StorageClass the claim waits for", "kubectl describe pvc"}},
	v2.ReasonDeadlineExceeded:  {podEvents, undo},
	v2.ReasonRolledBack:        {{"see what changed", "kubectl atom history NAME"}, keepRunning, tryAgain},
	v2.ReasonBeforeRunning:     {follow, jobLog},
	v2.ReasonBeforeFailed:      {failedJob, {"correct the release", editCommand}, keepRunning, tryAgain},
	v2.ReasonCanary:            {follow, jobLog, {"skip this step's pause, if it has one", "kubectl atom promote NAME"}, abort},
	v2.ReasonCanaryAborted:     {failedJob, keepRunning, tryAgain},
	v2.ReasonAwaitingPromotion: {{"go on", "kubectl atom promote NAME"}, {"or skip the rest of the canary", "kubectl atom promote NAME --full"}, abort},
	v2.ReasonNameTaken: {
		{"if the object has no owner, take it over", "kubectl annotate atom NAME " + v2.AdoptAnnotation + "=true"},
		{"or give the child another name", editCommand},
	},
	v2.ReasonChildRefused:  {{"correct the field, or have the policy that refuses it changed", editCommand}},
	v2.ReasonKindNotServed: {{"have the CRD installed, or remove the field", editCommand}},
	v2.ReasonInvalidSpec:   {{"correct the field", editCommand}},
	v2.ReasonUnchecked:     {{"read the Atom, and approve it with your own rights", "kubectl annotate atom NAME " + v2.UncheckedAnnotation + "-"}},
	v2.ReasonContested:     {{"see what is being repaired", "kubectl events --for atom/NAME"}, {"stop the other writer, or give way to it", "kubectl atom pause NAME"}},
	v2.ReasonRetrying:      {{"the operator tries again by itself; follow it", follow.command}},
	v2.ReasonPaused:        {{"let changes through", "kubectl atom resume NAME"}},

	v2.ReasonNoPodsSelected:       {{"correct the Service's selector, or leave it out", editCommand}},
	v2.ReasonPortNotFound:         {{"give targetPort the name of a container's port", editCommand}},
	v2.ReasonIngressClassNotFound: {{"choose a class that exists", "kubectl get ingressclasses"}},
	v2.ReasonSecretNotFound:       {{"create the Secret", "kubectl create secret tls SECRET --cert=FILE --key=FILE"}},
	v2.ReasonGatewayNotFound:      {{"choose a Gateway that exists", "kubectl get gateways --all-namespaces"}},
	v2.ReasonRouteNotAccepted:     {{purpose: "check that the route's controller runs, and admits this namespace and these hosts"}},
	v2.ReasonSourceUnreadable:     {{"until an administrator lets the operator read it, restart after each change", "kubectl atom restart NAME"}},
}

// resumeDeployment is for the reason Paused where the Atom itself is not.
var resumeDeployment = []step{{"remove spec.deployment.paused", editCommand}, {"or, if it was paused by hand", "kubectl rollout resume deployment -l CHILDREN"}}

// trouble is one thing that is wrong.
type trouble struct {
	reason, cause string
	next          []step
}

func troublesOf(atom *v2.Atom) (all []trouble) {
	state := inspect.StateOf(atom)
	isPaused := meta.IsStatusConditionTrue(atom.Status.Conditions, v2.PausedCondition)
	switch {
	case state.IsReady || state.Reason == v2.ReasonRollingOut && !state.IsStalled:
	case state.Reason == inspect.ReasonNotObserved:
		return []trouble{{state.Reason, state.Message, nextSteps[state.Reason]}}
	case state.Reason == v2.ReasonPaused && !isPaused:
		all = append(all, trouble{state.Reason, state.Message, resumeDeployment})
	default:
		all = append(all, trouble{state.Reason, state.Message, nextSteps[state.Reason]})
	}
	for _, notice := range []string{v2.PausedCondition, v2.UnreachableCondition, v2.NotReloadingCondition} {
		if found := meta.FindStatusCondition(atom.Status.Conditions, notice); found != nil && found.Reason != state.Reason {
			all = append(all, trouble{found.Reason, found.Message, nextSteps[found.Reason]})
		}
	}
	return all
}

func (p Printer) advice(atom *v2.Atom) (lines []string) {
	job := ptr.Deref(atom.Status.Rollout, v2.RolloutStatus{}).Job
	// A first revision that is held has no workload to go back to.
	isFirst := atom.Status.Rollout != nil && atom.Status.Workflow.ObservedGeneration == 0
	fill := strings.NewReplacer("NAME", atom.Name, "SELECTOR", "'"+atom.Status.Selector+"'", "CHILDREN", v2.NameLabel+"="+render.Mark(atom.Name), "JOB", job)
	for _, found := range troublesOf(atom) {
		lines = append(lines, field("Cause:", p.paint(yellow, found.reason)+": "+inspect.Line(found.cause)))
		label := "Next:"
		for _, next := range found.next {
			if strings.Contains(next.command, "JOB") && job == "" || next == keepRunning && isFirst {
				continue
			}
			text := next.purpose
			if next.command != "" {
				text += ": " + p.paint(bold, fill.Replace(next.command)+p.flagsFor(atom))
			}
			lines, label = append(lines, field(label, text)), ""
		}
	}
	return lines
}

// flagsFor makes a command reach the Atom when it is pasted.
func (p Printer) flagsFor(atom *v2.Atom) (flags string) {
	if p.NamesNamespace {
		flags = " -n " + atom.Namespace
	}
	if p.Context != "" {
		flags += " --context " + p.Context
	}
	return flags
}
