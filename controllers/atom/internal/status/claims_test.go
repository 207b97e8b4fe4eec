package status_test

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/yaml"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
)

func TestWhyUnbound(t *testing.T) {
	const fast, late = "spec: {storageClassName: fast}", storagev1.VolumeBindingWaitForFirstConsumer
	failed := &corev1.Event{Reason: "ProvisioningFailed", Message: "out of disks"}
	for _, test := range []struct {
		claim     string
		facts     status.ClaimFacts
		want      string
		awaitsPod bool
	}{
		{"", status.ClaimFacts{}, "it has no StorageClass", false},
		{fast, status.ClaimFacts{LacksClass: true, LastEvent: failed}, "StorageClass fast does not exist", false},
		{fast, status.ClaimFacts{}, "waiting for StorageClass fast", false},
		{fast, status.ClaimFacts{LastEvent: failed}, "out of disks", false},
		{fast, status.ClaimFacts{BindingMode: late}, "first consumer", true},
		{fast, status.ClaimFacts{LastEvent: &corev1.Event{Reason: "WaitForFirstConsumer"}}, "first consumer", true},
		{fast + ", metadata: {annotations: {volume.kubernetes.io/selected-node: a}}", status.ClaimFacts{BindingMode: late, LastEvent: failed}, "out of disks", false},
		{"spec: {volumeName: a}", status.ClaimFacts{BindingMode: late}, "waiting for PersistentVolume a", false},
		{"spec: {volumeName: a}, status: {phase: Lost}", status.ClaimFacts{}, "PersistentVolume a is gone", false},
	} {
		g := NewWithT(t)
		g.Expect(yaml.Unmarshal([]byte("{"+test.claim+"}"), &test.facts.Claim)).To(Succeed())
		g.Expect(status.WhyUnbound(test.facts)).To(And(HaveField("Message", ContainSubstring(test.want)), HaveField("AwaitsPod", test.awaitsPod)))
	}
}
