package noderequest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	nodeutil "k8s.io/component-helpers/node/util"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

const maxAntiAffinityKeys = 16

// statusOf adds up the pods, which must be in the API server's order: a sum is
// spelled in the unit of its first term, and kubectl adds in that order too.
func statusOf(request *nrv1.Noderequest, node *corev1.Node, pods []*podcache.Pod, now time.Time) nrv1.NoderequestStatus {
	status := nrv1.NoderequestStatus{ObservedGeneration: request.Generation, Conditions: slices.Clone(request.Status.Conditions)}
	if node.UID == "" {
		conditions.Set(&status.Conditions, request.Generation, conditions.New(conditions.Stalled, nrv1.ReasonNodeNotFound,
			"there is no Node named %s; the operator makes a Noderequest for each Node, so this one can be deleted", request.Name), now)
		return status
	}
	counted := conditions.New(conditions.Ready, nrv1.ReasonCounted, "the Node's pods are counted")
	if omitted := setResources(&status, allocatable(node), pods); omitted > 0 {
		counted.Message += fmt.Sprintf("; status.resources leaves out %d resources, since it holds %d at most and only valid names", omitted, maxResources)
	}
	conditions.Set(&status.Conditions, request.Generation, counted, now)

	cpu, memory := status.Resources[corev1.ResourceCPU], status.Resources[corev1.ResourceMemory]
	status.NodeName, status.State, status.Taints = node.Name, stateOf(node), node.Spec.Taints
	status.Devices, status.AntiAffinityKeys = devicesIn(status.Resources), antiAffinityKeys(pods)
	status.NodeCPU, status.NodeCPURate = cpu.Requested.String(), strconv.Itoa(int(cpu.Percent))
	status.NodeMem, status.NodeMemRate = memory.Requested.String(), strconv.Itoa(int(memory.Percent))
	return status
}

// stateOf is the column STATUS of `kubectl get nodes`.
func stateOf(node *corev1.Node) string {
	state := nrv1.StateNotReady
	if _, ready := nodeutil.GetNodeCondition(&node.Status, corev1.NodeReady); ready == nil {
		state = nrv1.StateUnknown
	} else if ready.Status == corev1.ConditionTrue {
		state = nrv1.StateReady
	}
	if node.Spec.Unschedulable {
		state += "," + nrv1.StateSchedulingDisabled
	}
	return state
}

// devicesIn has no spaces, so that it stays one column for a script.
func devicesIn(resources map[corev1.ResourceName]nrv1.ResourceStatus) string {
	var devices []string
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		amounts := resources[name]
		isExtended := strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
		if isExtended && (!amounts.Allocatable.IsZero() || !amounts.Requested.IsZero()) {
			devices = append(devices, fmt.Sprintf("%s=%s/%s", name, &amounts.Requested, &amounts.Allocatable))
		}
	}
	return conditions.Line(strings.Join(devices, ","), conditions.MaxColumn)
}

func antiAffinityKeys(pods []*podcache.Pod) []string {
	var keys []string
	for _, pod := range pods {
		if !pod.Finished {
			keys = slices.AppendSeq(keys, pod.AntiAffinityKeys())
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	return keys[:min(len(keys), maxAntiAffinityKeys)]
}
