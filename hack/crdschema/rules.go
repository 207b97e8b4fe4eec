package main

import (
	"math"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type schema = apiextensionsv1.JSONSchemaProps

// embedded lists the fields whose types are Kubernetes' own. With their
// descriptions the Atom CRD is too large for `kubectl apply`.
var embedded = []string{
	".spec.deployment", ".spec.service", ".spec.selector",
	".spec.extraServices[].spec", ".spec.autoscaling.metrics", ".spec.autoscaling.behavior",
	".spec.ingresses[].spec", ".spec.volumeClaims[].spec", ".spec.serviceAccount.imagePullSecrets", ".spec.serviceAccount.secrets",
	".status.workflow", ".status.network", ".status.conditions",
}

// quantityPattern admits what resource.ParseQuantity reads promptly. The
// generated one also admits 1e1.5, which does not parse, and 1e999999999.
const quantityPattern = `^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$`

// finish makes a schema admit whatever the built-in kinds admit, and nothing
// that the Go types cannot decode: one such object would stop the cache.
func finish(path string, s *schema) {
	if isInsideEmbedded(path) {
		s.Description = ""
	}
	if strings.HasPrefix(path+".", ".spec.") {
		admitWhatKubernetesDoes(path, s)
	}
	switch {
	case len(s.XListMapKeys) > 0:
		requireKeys(s.Items.Schema, s.XListMapKeys)
	case s.XIntOrString && s.Pattern != "" && strings.HasPrefix(path, ".spec."):
		*s = quantity(s.Description)
	case s.XIntOrString && s.Pattern == "", s.Format == "int32":
		boundToInt32(s)
	case s.Format == "byte":
		// The format would refuse an empty file.
		s.Format, s.Pattern = "", `^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$`
	case s.Format == "date-time":
		// The format alone admits spellings that Go's parser refuses.
		s.Pattern = `^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$`
	}
}

func admitWhatKubernetesDoes(path string, s *schema) {
	switch {
	case path == ".spec":
		requireTemplate(s)
	case path == ".spec.configMaps[].data[]":
		s.Nullable = true
	case strings.HasSuffix(path, ".httpHeaders[]"):
		s.Required = []string{"name"}
	case strings.HasSuffix(path, ".metadata"):
		// `kubectl get` and `kubectl create` have long printed "creationTimestamp: null" here.
		s.Properties["creationTimestamp"] = schema{Type: "string", Format: "date-time", Nullable: true}
		s.Properties["generateName"] = schema{Type: "string"}
	}
	// Templates leave keys such as "annotations:" without a value, and
	// server-side apply refuses a null that the schema does not allow.
	for name, property := range s.Properties {
		if (property.Type == "object" || property.Type == "array" || name == "value") && !slices.Contains(s.Required, name) && !isWorkload(path+"."+name) {
			property.Nullable = true
			s.Properties[name] = property
		}
	}
}

// isWorkload names the fields that v1 requires. v2 can do without them, but has never taken a null for them.
func isWorkload(path string) bool {
	return path == ".spec.deployment" || path == ".spec.deployment.template"
}

// requireTemplate replaces a Deployment's own required fields. The selector has a default, and
// where spec.deployment is optional it may hold only the replicas of a StatefulSet.
func requireTemplate(spec *schema) {
	deployment, found := spec.Properties["deployment"]
	if !found {
		return
	}
	if deployment.Required = nil; slices.Contains(spec.Required, "deployment") {
		deployment.Required = []string{"template"}
	}
	spec.Properties["deployment"] = deployment
}

func isInsideEmbedded(path string) bool {
	return slices.ContainsFunc(embedded, func(root string) bool {
		return strings.HasPrefix(path, root+".") || strings.HasPrefix(path, root+"[]")
	})
}

// quantity admits a string or any number, such as `cpu: 0.5`. A structural
// schema has no such union, so it has no type, and constraints that nothing can
// meet rule out objects, arrays and booleans.
func quantity(description string) schema {
	return schema{
		Description:            description,
		XPreserveUnknownFields: new(true),
		Pattern:                quantityPattern,
		MaxLength:              new(int64(64)),
		MinProperties:          new(int64(1)),
		MaxProperties:          new(int64(0)),
		MinItems:               new(int64(1)),
		MaxItems:               new(int64(0)),
		Not:                    &schema{Enum: []apiextensionsv1.JSON{{Raw: []byte("true")}, {Raw: []byte("false")}}},
	}
}

func boundToInt32(s *schema) {
	if s.Minimum == nil {
		s.Minimum = new(float64(math.MinInt32))
	}
	if s.Maximum == nil {
		s.Maximum = new(float64(math.MaxInt32))
	}
}

// requireKeys meets the API server's rule that a list's keys are always set,
// which some of Kubernetes' own types break.
func requireKeys(item *schema, keys []string) {
	for _, key := range keys {
		if item.Properties[key].Default == nil && !slices.Contains(item.Required, key) {
			item.Required = append(item.Required, key)
		}
	}
}
