// Package manifests_test checks the shipped manifests without a cluster.
package manifests_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"sigs.k8s.io/yaml"
)

func readCRDs(t *testing.T) []apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	g := NewWithT(t)
	paths, err := filepath.Glob("../../config/crd/bases/*.yaml")
	g.Expect(paths, err).NotTo(BeEmpty())
	crds := make([]apiextensionsv1.CustomResourceDefinition, len(paths))
	for i, path := range paths {
		text, err := os.ReadFile(path)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(yaml.UnmarshalStrict(text, &crds[i])).To(Succeed())
	}
	return crds
}

// Client-side apply keeps a copy of the object in an annotation.
func TestCRDsFitClientSideApply(t *testing.T) {
	const roomForOverlays = 8 << 10
	for _, crd := range readCRDs(t) {
		text, err := json.Marshal(crd)
		t.Logf("%s: %d bytes", crd.Name, len(text))
		NewWithT(t).Expect(len(text), err).To(BeNumerically("<", apivalidation.TotalAnnotationSizeLimitB-roomForOverlays), crd.Name)
	}
}

func TestOurFieldsAreDocumented(t *testing.T) {
	kubernetesOwn := []string{
		"deployment", "service", "workflow", "network", "conditions", "selector", "namespaceSelector", "taints", "metrics", "behavior", "imagePullSecrets", "secrets",
	}
	var check func(path string, schema apiextensionsv1.JSONSchemaProps)
	check = func(path string, schema apiextensionsv1.JSONSchemaProps) {
		if schema.Items != nil {
			schema = *schema.Items.Schema
		}
		for name, property := range schema.Properties {
			if name != "metadata" {
				NewWithT(t).Expect(property.Description).NotTo(BeEmpty(), "%s.%s", path, name)
			}
			if !slices.Contains(kubernetesOwn, name) && (name != "spec" || !strings.Contains(path, ".spec.")) {
				check(path+"."+name, property)
			}
		}
	}
	for _, crd := range readCRDs(t) {
		for _, version := range crd.Spec.Versions {
			check(crd.Name+"/"+version.Name, *version.Schema.OpenAPIV3Schema)
		}
	}
}
