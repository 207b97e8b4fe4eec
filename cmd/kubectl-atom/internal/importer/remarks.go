package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/gitops"
	"github.com/atom-operator/atom-operator/controllers/atom/inspect"
)

// firstSteps keep a tool from deleting the objects when they leave its manifests.
var firstSteps = map[gitops.Tool]string{
	gitops.Flux:   "set spec.prune: false on the Kustomization and let that sync; for a HelmRelease, do as for Helm",
	gitops.ArgoCD: "set prune: false under the Application's syncPolicy.automated",
	gitops.Helm:   "give the chart's objects the annotation helm.sh/resource-policy: keep, and upgrade the release once",
}

func remarksOn(objects []*object, options Options) (remarks []string) {
	var atoms, held, total int
	tools, removed := sets.New[gitops.Tool](), sets.New[string]()
	for _, o := range objects {
		switch {
		case o.owner != "":
			remarks = append(remarks, fmt.Sprintf("%s is left out: %s makes it", o, o.owner))
			continue
		case o.app == nil:
			remarks = append(remarks, fmt.Sprintf("%s passes through: %s", o, o.why))
		default:
			if held++; o == o.app.members[0] {
				atoms, remarks = atoms+1, append(remarks, o.app.remarks()...)
			}
			tools.Insert(gitops.ToolsOf(o)...)
			for _, key := range slices.Concat(slices.Collect(maps.Keys(o.typed.GetLabels())), slices.Collect(maps.Keys(o.typed.GetAnnotations()))) {
				if isTracking(o, key) {
					removed.Insert(key)
				}
			}
		}
		total++
	}
	if options.IsCluster {
		remarks = append(remarks, "Secrets, Roles and other kinds that Atoms do not hold were not read, and stay as they are")
	}
	if len(removed) > 0 {
		remarks = append(remarks, "Adoption removes these labels and annotations, by which tools track objects: "+strings.Join(sets.List(removed), ", "))
	}
	for _, tool := range sets.List(tools) {
		remarks = append(remarks, fmt.Sprintf("%s manages this app, and would delete it once it leaves the manifests. Before you apply this, %s", tool, firstSteps[tool]))
	}
	if len(tools) > 0 {
		remarks = append(remarks, "A rollback or a revert to before the move deletes the Atoms, and the app with them, unless you give them spec.deletionPolicy: Orphan")
	} else if held > 0 {
		remarks = append(remarks, "If Helm, Flux or Argo CD applied these objects, first turn its pruning off; `kubectl atom import --help` says how")
	}
	return append(remarks, fmt.Sprintf("Atoms: %d, which hold %d of %d objects", atoms, held, total))
}

func (a *app) remarks() (remarks []string) {
	root := a.members[0]
	if a.name != root.Name {
		remarks = append(remarks, fmt.Sprintf("%s goes into Atom %s, since another has its name", root, a.name))
	}
	if replicas := inspect.ReplicasOf(root.typed); replicas != nil && a.givesUpReplicas(*replicas) {
		remarks = append(remarks, fmt.Sprintf("%s leaves its replicas, %d, to %s", root, **replicas, a.scaler))
	}
	for _, member := range a.members {
		if member.hadNulls {
			remarks = append(remarks, fmt.Sprintf("%s has keys with no value, which kubectl apply leaves out too; Helm makes them empty, so check with diff", member))
		}
	}
	return remarks
}

// FirstSteps says, in a line for each tool, what it must be told before its objects are adopted.
func FirstSteps() string {
	var lines []string
	for _, tool := range slices.Sorted(maps.Keys(firstSteps)) {
		lines = append(lines, fmt.Sprintf("  %-9s%s", tool+":", firstSteps[tool]))
	}
	return strings.Join(lines, "\n")
}
