package podcache

import (
	"cmp"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Ports is the immutable, comparable set of the ports that a pod declares. It is shared like Labels.
type Ports struct {
	// Each port has a key for its number, and one for its name.
	keys Labels
}

// NewPorts returns the ports of a pod's containers and sidecars.
func NewPorts(pod *corev1.PodSpec) Ports {
	keys := map[string]string{}
	for _, port := range DeclaredPorts(pod) {
		keys[portKey(intstr.FromInt32(port.ContainerPort), port.Protocol)] = ""
		if port.Name != "" {
			keys[portKey(intstr.FromString(port.Name), port.Protocol)] = ""
		}
	}
	return Ports{NewLabels(keys)}
}

// DeclaredPorts lists the ports that a Service's target port can name.
func DeclaredPorts(pod *corev1.PodSpec) (ports []corev1.ContainerPort) {
	for i := range pod.Containers {
		ports = append(ports, pod.Containers[i].Ports...)
	}
	for i := range pod.InitContainers {
		if sidecar := &pod.InitContainers[i]; sidecar.RestartPolicy != nil {
			ports = append(ports, sidecar.Ports...)
		}
	}
	return ports
}

// PortSet is Ports in a form for looking up many.
type PortSet struct{ keys map[string]string }

// Set returns the ports as a set.
func (p Ports) Set() PortSet { return PortSet{maps.Collect(p.keys.All())} }

// Has reports whether a port of that name or number is declared.
func (s PortSet) Has(port intstr.IntOrString, protocol corev1.Protocol) bool {
	_, found := s.keys[portKey(port, protocol)]
	return found
}

func portKey(port intstr.IntOrString, protocol corev1.Protocol) string {
	return port.String() + "/" + string(cmp.Or(protocol, corev1.ProtocolTCP))
}
