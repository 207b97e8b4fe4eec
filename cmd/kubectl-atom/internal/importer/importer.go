// Package importer turns plain objects into Atoms. It does no I/O.
//
// An object goes into an Atom only if the operator's own code renders it again with the same meaning, and
// validation has no objection. So no rule here needs to know all that an Atom can or cannot say.
package importer

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
)

// Options says how to take the input.
type Options struct {
	// Namespace, if set, is that of the objects that name none.
	Namespace string
	// IsCluster is true if the input is what a namespace holds. What nobody wrote is then left out in silence.
	IsCluster bool
	// Only, if set, limits the output to these workloads, given as Kind/name, and to what they use.
	Only []string
	// MaxReplicas is the operator's limit.
	MaxReplicas int32

	// assumed stands in for Namespace in grouping.
	assumed string
}

// Result is the output, and what to say of it.
type Result struct {
	Documents []manifest.YAML
	Remarks   []string
}

// Import keeps the order of the input. Each Atom stands where its workload did.
func Import(documents []*manifest.Document, options Options) (Result, error) {
	var namespaceRemarks []string
	if options.Namespace == "" {
		options.assumed, namespaceRemarks = assumeNamespace(documents)
	}
	objects, err := readAll(documents, options)
	if err != nil {
		return Result{}, err
	}
	if err := choose(objects, options.Only); err != nil {
		return Result{}, err
	}
	for _, app := range group(objects, options) {
		app.build()
	}
	objects = slices.DeleteFunc(objects, func(o *object) bool { return !o.isChosen })
	result := Result{Remarks: append(namespaceRemarks, remarksOn(objects, options)...)}
	for _, o := range objects {
		var text manifest.YAML
		switch {
		case o.owner != "":
			continue
		case o.app == nil:
			text, err = o.unchanged()
		case o == o.app.members[0]:
			text, err = manifest.Marshal(o.app.atom)
		default:
			continue
		}
		if err != nil {
			return Result{}, o.Wrap(err)
		}
		result.Documents = append(result.Documents, text)
	}
	return result, nil
}

// assumeNamespace is for the many charts that give only some of their objects a namespace.
func assumeNamespace(documents []*manifest.Document) (assumed string, remarks []string) {
	named := sets.New[string]()
	for _, document := range documents {
		if newObject(document.GroupVersionKind()) != nil {
			named.Insert(document.Namespace)
		}
	}
	switch all := sets.List(named); {
	case len(all) < 2 || all[0] != "":
		return "", nil
	case len(all) == 2:
		return all[1], []string{fmt.Sprintf("Objects with no namespace are taken to be in %s, as the others are; -n names another", all[1])}
	default:
		return "", []string{"Objects with no namespace are kept apart from those with one, since there are several; -n names theirs"}
	}
}

// choose marks the objects that are asked for. Grouping adds those that they use.
func choose(objects []*object, only []string) error {
	missing := map[string]bool{}
	for _, name := range only {
		missing[name] = true
	}
	for _, o := range objects {
		o.isChosen = len(only) == 0 && !o.isBackground || missing[o.String()]
		if missing[o.String()] && o.owner != "" {
			return fmt.Errorf("%s belongs to %s", o, o.owner)
		}
		delete(missing, o.String())
	}
	for _, name := range only {
		if missing[name] {
			return fmt.Errorf("there is no %s", name)
		}
	}
	return nil
}
