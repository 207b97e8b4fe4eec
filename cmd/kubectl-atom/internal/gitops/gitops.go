// Package gitops tells from an object's metadata which deployment tool manages it.
package gitops

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Tool is the name of a deployment tool.
type Tool string

// The tools that are recognised.
const (
	Flux   Tool = "Flux"
	ArgoCD Tool = "Argo CD"
	Helm   Tool = "Helm"
)

// ToolsOf returns those that have marked an object. Flux and Argo CD come before Helm, which they may drive.
func ToolsOf(object metav1.Object) (tools []Tool) {
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	wrote := func(prefix string) bool {
		return slices.ContainsFunc(object.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return strings.HasPrefix(entry.Manager, prefix) })
	}
	if labels["kustomize.toolkit.fluxcd.io/name"] != "" || labels["helm.toolkit.fluxcd.io/name"] != "" {
		tools = append(tools, Flux)
	}
	// Argo CD's default label used to be app.kubernetes.io/instance, which charts set too.
	if annotations["argocd.argoproj.io/tracking-id"] != "" || labels["argocd.argoproj.io/instance"] != "" || wrote("argocd-") {
		tools = append(tools, ArgoCD)
	}
	if annotations["meta.helm.sh/release-name"] != "" || labels["app.kubernetes.io/managed-by"] == "Helm" {
		tools = append(tools, Helm)
	}
	return tools
}

// Source says where an object that the tool manages is written down.
func (t Tool) Source() string {
	if t == Helm {
		return "the chart or its values"
	}
	return "the repository that it syncs"
}

// NextRun says when the tool next writes the objects that it manages.
func (t Tool) NextRun() string {
	if t == Helm {
		return "the next upgrade"
	}
	return "the next sync"
}
