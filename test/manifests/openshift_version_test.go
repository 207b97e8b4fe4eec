package manifests_test

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"
)

func TestBundleIsOfferedFromTheOpenShiftThatHasItsOldestKubernetes(t *testing.T) {
	g := NewWithT(t)
	openShift := map[string]string{"1.30.0": "v4.17"}
	oldest := loadBundle(t).CSV.Spec.MinKubeVersion
	g.Expect(openShift).To(HaveKey(oldest))
	g.Expect(os.ReadFile("../../bundle/metadata/annotations.yaml")).To(ContainSubstring("\n  com.redhat.openshift.versions: %s\n", openShift[oldest]))
	g.Expect(os.ReadFile("../../bundle.Dockerfile")).To(ContainSubstring("\nLABEL com.redhat.openshift.versions=%s\n", openShift[oldest]))
}
