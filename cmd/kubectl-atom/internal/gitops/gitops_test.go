package gitops

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

func TestToolsAreKnownByTheirMarks(t *testing.T) {
	for metadata, want := range map[string][]Tool{
		`{labels: {app.kubernetes.io/instance: a, app.kubernetes.io/managed-by: kustomize}, managedFields: [{manager: kubectl}]}`: nil,

		`labels: {kustomize.toolkit.fluxcd.io/name: a}`:                                {Flux},
		`labels: {helm.toolkit.fluxcd.io/name: a, app.kubernetes.io/managed-by: Helm}`: {Flux, Helm},
		`annotations: {argocd.argoproj.io/tracking-id: a}`:                             {ArgoCD},
		`labels: {argocd.argoproj.io/instance: a}`:                                     {ArgoCD},
		`{managedFields: [{manager: argocd-controller}]}`:                              {ArgoCD},
		`annotations: {meta.helm.sh/release-name: a}`:                                  {Helm},
		`labels: {argocd.argoproj.io/instance: a, app.kubernetes.io/managed-by: Helm}`: {ArgoCD, Helm},
	} {
		g := NewWithT(t)
		var object metav1.ObjectMeta
		g.Expect(yaml.UnmarshalStrict([]byte(metadata), &object)).To(Succeed())
		g.Expect(ToolsOf(&object)).To(Equal(want), metadata)
	}
}
