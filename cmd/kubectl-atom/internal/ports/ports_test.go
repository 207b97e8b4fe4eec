package ports

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func TestResolve(t *testing.T) {
	pod := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Ports: []corev1.ContainerPort{
		{Name: "app", ContainerPort: 3000, Protocol: corev1.ProtocolTCP},
		{Name: "metrics", ContainerPort: 9090, Protocol: corev1.ProtocolTCP},
	}}}}}
	service := []corev1.ServicePort{
		{Name: "dns", Port: 53, TargetPort: intstr.FromInt32(5353), Protocol: corev1.ProtocolUDP},
		{Name: "http", Port: 80, TargetPort: intstr.FromString("app"), Protocol: corev1.ProtocolTCP},
		{Name: "admin", Port: 9090, TargetPort: intstr.FromInt32(4000), Protocol: corev1.ProtocolTCP},
		{Name: "stray", Port: 81, TargetPort: intstr.FromString("gone"), Protocol: corev1.ProtocolTCP},
	}
	for asked, want := range map[string]string{
		"": "8080:3000", "80": "80:3000", "http": "8080:3000", "1234:http": "1234:3000", ":80": ":3000",
		"9090": "9090:4000", "metrics": "9090:9090", "7000": "7000:7000",
	} {
		t.Run(asked, func(t *testing.T) { NewWithT(t).Expect(Resolve(asked, service, pod)).To(Equal(want)) })
	}
	for asked, want := range map[string]string{
		"53": "only TCP", "web": `the port "web"`, "70000": `the port "70000"`, "x:80": `local port "x"`, "81": "named port 'gone'",
	} {
		t.Run(asked, func(t *testing.T) {
			NewWithT(t).Expect(Resolve(asked, service, pod)).Error().To(MatchError(ContainSubstring(want)))
		})
	}
	t.Run("no Service", func(t *testing.T) { NewWithT(t).Expect(Resolve("", nil, pod)).To(Equal("3000:3000")) })
	t.Run("no port", func(t *testing.T) {
		NewWithT(t).Expect(Resolve("", nil, &corev1.Pod{})).Error().To(MatchError(ContainSubstring("declares no TCP port")))
	})
}
