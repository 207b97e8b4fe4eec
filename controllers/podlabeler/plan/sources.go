package plan

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

// Sources are the labels that rules may copy to a pod. A fallback stands in for a
// label that is known to be missing, never for one that could not be looked up.
type Sources struct {
	// Namespace is nil if the namespace is not known.
	Node, Namespace map[string]string
	// NodeKeys are the keys that were looked up on the node.
	NodeKeys []string
}

// valueOf returns nil if the pod is not to have the label, and whether the source is known to lack the key.
func (s Sources) valueOf(copied plv1.CopiedLabel) (value *string, isMissing bool) {
	value, lookedUp := lookup(s.Namespace, copied.FromNamespace), s.Namespace != nil
	if copied.FromNode != "" {
		value, lookedUp = lookup(s.Node, copied.FromNode), slices.Contains(s.NodeKeys, copied.FromNode)
	}
	if value == nil && lookedUp {
		return copied.Fallback, true
	}
	return value, false
}

func (s Sources) firstMissing(spec *plv1.PodLabelerSpec) string {
	for _, copied := range Copies(spec) {
		if value, isMissing := s.valueOf(copied.CopiedLabel); isMissing && value == nil {
			return cmp.Or(copied.FromNode, copied.FromNamespace)
		}
	}
	return ""
}

// Copy is a label that a rule copies, in whichever field it says so.
type Copy struct {
	plv1.CopiedLabel
	// Path is the field that has the source's key.
	Path *field.Path
}

// Copies returns all the labels that a rule copies.
func Copies(spec *plv1.PodLabelerSpec) (copies []Copy) {
	for i, key := range spec.FromNodeLabels {
		copies = append(copies, Copy{plv1.CopiedLabel{FromNode: key}, field.NewPath("spec", "fromNodeLabels").Index(i)})
	}
	for i, key := range spec.FromNamespaceLabels {
		copies = append(copies, Copy{plv1.CopiedLabel{FromNamespace: key}, field.NewPath("spec", "fromNamespaceLabels").Index(i)})
	}
	for i, copied := range spec.CopyLabels {
		copies = append(copies, Copy{copied, sourcePath(i, copied)})
	}
	return copies
}

func sourcePath(index int, copied plv1.CopiedLabel) *field.Path {
	if copied.FromNode != "" {
		return copyPath(index).Child("fromNode")
	}
	return copyPath(index).Child("fromNamespace")
}

func copyPath(index int) *field.Path { return field.NewPath("spec", "copyLabels").Index(index) }
