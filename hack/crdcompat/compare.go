package main

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/sets"
)

type schema = apiextensionsv1.JSONSchemaProps

// frozen names the version that may not even gain a field.
const frozen = "atoms.apps.atom/v1"

// shared are the parts of Atom v2 that v1 has too. Conversion carries only whole
// fields of the spec and status, so v1 would lose a field added inside these.
var shared = []string{
	"v2.spec.deployment", "v2.spec.service",
	"v2.status.conditions", "v2.status.workflow", "v2.status.network", "v2.status.summary", "v2.status.children",
}

// breaks allows only new versions, new optional fields, fewer required ones and
// other descriptions and columns. That is stricter than need be, and simple to trust.
func breaks(released, current *apiextensionsv1.CustomResourceDefinition) (found []string) {
	if released.Spec.Scope != current.Spec.Scope || !equality.Semantic.DeepEqual(released.Spec.Names, current.Spec.Names) {
		found = append(found, "its scope or names changed")
	}
	for _, was := range released.Spec.Versions {
		i := slices.IndexFunc(current.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == was.Name && v.Served })
		if i < 0 {
			found = append(found, was.Name+" is no longer served")
			continue
		}
		is := current.Spec.Versions[i]
		if !equality.Semantic.DeepEqual(was.Subresources, is.Subresources) {
			found = append(found, was.Name+": its subresources changed")
		}
		found = append(found, compare(was.Name, was.Schema.OpenAPIV3Schema, is.Schema.OpenAPIV3Schema, released.Name+"/"+was.Name == frozen)...)
	}
	return found
}

func compare(path string, was, is *schema, isFrozen bool) (found []string) {
	isFrozen = isFrozen || slices.Contains(shared, path)
	if rulesDiffer(path, was, is, isFrozen) {
		return []string{path + ": its type, default or validation changed"}
	}
	for _, name := range sets.List(sets.KeySet(was.Properties).Union(sets.KeySet(is.Properties))) {
		before, existed := was.Properties[name]
		after, exists := is.Properties[name]
		switch field := path + "." + name; {
		case !exists:
			found = append(found, field+" was removed")
		case slices.Contains(is.Required, name) && !slices.Contains(was.Required, name):
			found = append(found, field+" became required")
		case !existed && (isFrozen || after.Default != nil):
			found = append(found, field+" was added with a default, or to a frozen version")
		case existed:
			found = append(found, compare(field, &before, &after, isFrozen)...)
		}
	}
	// OLM v1 refuses an upgrade that changes a map's values in any way.
	if !equality.Semantic.DeepEqual(was.AdditionalProperties, is.AdditionalProperties) {
		return append(found, path+": its values changed, if only in a description, which OLM v1 refuses")
	}
	if was, is := elementOf(was), elementOf(is); was != nil && is != nil {
		found = append(found, compare(path+"[]", was, is, isFrozen)...)
	} else if was != is {
		found = append(found, path+": its elements changed")
	}
	return found
}

func rulesDiffer(path string, was, is *schema, isFrozen bool) bool {
	// Conversion fills in the template, which v1 requires and v2 does not.
	keepsRequired := isFrozen && path != "v2.spec.deployment"
	return !equality.Semantic.DeepEqual(ownRules(*was), ownRules(*is)) || keepsRequired && !slices.Equal(was.Required, is.Required)
}

// ownRules leaves out what compare treats apart.
func ownRules(s schema) schema {
	s.Description, s.Required, s.Properties, s.Items, s.AdditionalProperties = "", nil, nil, nil, nil
	return s
}

func elementOf(s *schema) *schema {
	if s.Items == nil {
		return nil
	}
	return s.Items.Schema
}
