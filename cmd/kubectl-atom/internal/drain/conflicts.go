package drain

import (
	"cmp"
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
)

// tenant is what decides whether pods can be neighbours.
type tenant struct {
	namespace string
	// labels has each set that the pod may have.
	labels       []labels.Set
	antiAffinity []term
	hostPorts    []corev1.ContainerPort
}

type term struct {
	corev1.PodAffinityTerm
	selector labels.Selector
}

func tenantOf(pod *corev1.Pod) tenant {
	t := tenant{namespace: pod.Namespace, labels: []labels.Set{pod.Labels}, hostPorts: hostPortsOf(&pod.Spec)}
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.PodAntiAffinity == nil {
		return t
	}
	for _, required := range pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		if len(required.Namespaces) == 0 && required.NamespaceSelector == nil {
			required.Namespaces = []string{pod.Namespace}
		}
		t.antiAffinity = append(t.antiAffinity, term{required, selectorOf(required.LabelSelector)})
	}
	return t
}

// selectorOf selects nothing if it is nil or invalid, and everything if it is empty.
func selectorOf(written *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

func (t *tenant) isSelectedBy(selector labels.Selector) likelihood {
	switch matches := count(t.labels, func(set labels.Set) bool { return selector.Matches(set) }); int(matches) {
	case 0:
		return never
	case len(t.labels):
		return surely
	default:
		return maybe
	}
}

func (t *term) selects(other *tenant) likelihood {
	switch {
	case slices.Contains(t.Namespaces, other.namespace) || selectorOf(t.NamespaceSelector).Empty():
		return other.isSelectedBy(t.selector)
	case t.NamespaceSelector != nil:
		// The labels of namespaces are not read.
		return min(maybe, other.isSelectedBy(t.selector))
	default:
		return never
	}
}

// repulsions yields each topology key by which either pod may keep the other away.
func repulsions(a, b *tenant) iter.Seq2[string, likelihood] {
	return func(yield func(string, likelihood) bool) {
		for _, pair := range [][2]*tenant{{a, b}, {b, a}} {
			for i := range pair[0].antiAffinity {
				t := &pair[0].antiAffinity[i]
				if repels := t.selects(pair[1]); repels != never && !yield(t.TopologyKey, repels) {
					return
				}
			}
		}
	}
}

// clash is whether two pods cannot share a node.
func clash(a, b *tenant, node *corev1.Node) likelihood {
	if sharePort(a, b) {
		return surely
	}
	worst := never
	for key, repels := range repulsions(a, b) {
		if _, hasKey := node.Labels[key]; hasKey {
			worst = max(worst, repels)
		}
	}
	return worst
}

// mayClash is whether they could clash on any node.
func mayClash(a, b *tenant) bool {
	for range repulsions(a, b) {
		return true
	}
	return sharePort(a, b)
}

func sharePort(a, b *tenant) bool {
	const everyAddress = "0.0.0.0"
	for _, p := range a.hostPorts {
		for _, q := range b.hostPorts {
			first, second := cmp.Or(p.HostIP, everyAddress), cmp.Or(q.HostIP, everyAddress)
			if p.HostPort == q.HostPort && p.Protocol == q.Protocol && (first == second || first == everyAddress || second == everyAddress) {
				return true
			}
		}
	}
	return false
}

// hostPortsOf leaves out those of init containers that end.
func hostPortsOf(spec *corev1.PodSpec) (ports []corev1.ContainerPort) {
	for i, container := range containersOf(spec) {
		if i < len(spec.InitContainers) && ptr.Deref(container.RestartPolicy, "") != corev1.ContainerRestartPolicyAlways {
			continue
		}
		for _, port := range container.Ports {
			if port.HostPort > 0 {
				ports = append(ports, port)
			}
		}
	}
	return ports
}
