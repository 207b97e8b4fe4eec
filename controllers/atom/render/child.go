package render

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Child is an object that an Atom asks for.
type Child struct {
	Kind *Kind
	// Object is what to apply.
	Object client.Object
	// AsWritten is what admission checks. It differs from Object only by fields
	// that the API server accepts in some updates and then discards.
	AsWritten client.Object

	// SpecPath and MetadataPath are the Atom's fields that the child comes from,
	// and NamePath the one, if any, that its name does.
	SpecPath, MetadataPath, NamePath string
	// DerivesSelector is true of a Service whose author has left its selector to the operator.
	DerivesSelector bool
	// origins, for a child whose spec is not shaped like the Atom's field, maps the
	// end of a path in the child to the name of a field below SpecPath.
	origins map[string]string
}

func newChild(object client.Object, path string) Child {
	return Child{Object: object, AsWritten: object, SpecPath: path, MetadataPath: path}
}

// namedBy has the child's metadata come from a field of the Atom, and its name too if that gives one.
func (c Child) namedBy(path string, own *v2.ChildMetadata) Child {
	if c.MetadataPath = path; own != nil && own.Name != "" {
		c.NamePath = path + ".name"
	}
	return c
}

// listed returns the child that an item of a list describes with its name, metadata and spec.
func listed(object client.Object, list string, index int) Child {
	path := fmt.Sprintf("spec.%s[%d]", list, index)
	return Child{Object: object, AsWritten: object, SpecPath: path + ".spec", MetadataPath: path, NamePath: path + ".name"}
}

func (c Child) of(kind *Kind, atom *v2.Atom) Child {
	c.Kind = kind
	for _, object := range []client.Object{c.Object, c.AsWritten} {
		object.GetObjectKind().SetGroupVersionKind(kind.GroupVersionKind)
		setOwner(object, kind, atom)
	}
	return c
}

// String names the child in messages.
func (c Child) String() string {
	return c.Kind.Kind + " " + c.Object.GetName()
}

// AtomPath turns the path of a field of the child into that of the Atom's field that it comes from.
func (c Child) AtomPath(path string) string {
	switch section, rest, _ := strings.Cut(path, "."); {
	case section == "spec" && c.origins != nil:
		last, _, _ := strings.Cut(path[strings.LastIndex(path, ".")+1:], "[")
		return strings.TrimSuffix(c.SpecPath+"."+c.origins[last], ".")
	case section == "spec" && rest != "":
		return c.SpecPath + "." + rest
	case path == "metadata.name" && c.NamePath != "":
		return c.NamePath
	case path == "metadata.name":
		return path
	case section == "metadata" && rest != "":
		return c.MetadataPath + "." + rest
	case c.Kind != nil && slices.ContainsFunc(c.Kind.Content, func(name string) bool { return strings.HasPrefix(path, name) }):
		return c.SpecPath + "." + path
	default:
		return c.SpecPath
	}
}
