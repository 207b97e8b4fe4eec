// Package ports finds the port of a pod that a user means.
package ports

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/kubectl/pkg/util"
)

const (
	firstUnprivileged = 1024
	// privilegedOffset turns 80 into 8080, and 443 into 8443.
	privilegedOffset = 8000
)

// Resolve turns [LOCAL:]REMOTE into the numbers LOCAL:PORT. REMOTE is one of the Services' ports if they
// have it, and otherwise the pod's. An empty argument asks for the first port there is.
func Resolve(asked string, services []corev1.ServicePort, pod *corev1.Pod) (string, error) {
	local, remote, hasLocal := strings.Cut(asked, ":")
	if !hasLocal {
		remote = local
	}
	port, err := find(remote, services, pod)
	if err != nil {
		return "", err
	}
	target := port.TargetPort.IntVal
	if port.TargetPort.Type == intstr.String {
		if target, err = util.LookupContainerPortNumberByName(*pod, port.TargetPort.StrVal); err != nil {
			return "", err
		}
	}
	if !hasLocal && !isNumber(remote) {
		if port.Port < firstUnprivileged {
			port.Port += privilegedOffset
		}
		local = strconv.Itoa(int(port.Port))
	}
	if local != "" && !isNumber(local) {
		return "", fmt.Errorf("local port %q is not a number up to 65535", local)
	}
	return fmt.Sprintf("%s:%d", local, target), nil
}

func isNumber(port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	return err == nil
}

func find(remote string, services []corev1.ServicePort, pod *corev1.Pod) (corev1.ServicePort, error) {
	var otherProtocol corev1.Protocol
	for _, port := range withPodPorts(services, pod) {
		if remote == "" || remote == port.Name || remote == strconv.Itoa(int(port.Port)) {
			if port.Protocol == corev1.ProtocolTCP {
				return port, nil
			}
			otherProtocol = port.Protocol
		}
	}
	switch {
	case remote == "":
		return corev1.ServicePort{}, errors.New("the app declares no TCP port; give one as [LOCAL:]REMOTE")
	case otherProtocol != "":
		return corev1.ServicePort{}, fmt.Errorf("port %s is %s, and only TCP can be forwarded", remote, otherProtocol)
	case isNumber(remote):
		// A container may listen on a port that it does not declare.
		return corev1.ServicePort{TargetPort: intstr.Parse(remote)}, nil
	default:
		return corev1.ServicePort{}, fmt.Errorf("neither a Service nor pod %s has the port %q", pod.Name, remote)
	}
}

func withPodPorts(services []corev1.ServicePort, pod *corev1.Pod) []corev1.ServicePort {
	all := slices.Clone(services)
	for _, container := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
		for _, port := range container.Ports {
			all = append(all, corev1.ServicePort{Name: port.Name, Protocol: port.Protocol, Port: port.ContainerPort, TargetPort: intstr.FromInt32(port.ContainerPort)})
		}
	}
	return all
}
