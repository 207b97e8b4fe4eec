package main

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

func TestBreaks(t *testing.T) {
	crd := func(version, properties string) *apiextensionsv1.CustomResourceDefinition {
		parsed, err := parse(fmt.Appendf(nil,
			"{metadata: {name: atoms.apps.atom}, spec: {versions: [{name: %s, served: true, schema: {openAPIV3Schema: {%s}}}]}}", version, properties), nil)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		return parsed
	}
	const released = "properties: {a: {type: array, items: {type: string}}}"
	for current, want := range map[string]string{
		"properties: {a: {type: array, description: new, items: {type: string}}, b: {}}": "",
		"properties: {}":             "v2.a was removed",
		"required: [a], " + released: "v2.a became required",
		"properties: {a: {type: array, items: {type: string, maxLength: 1}}}":    "v2.a[]: its type, default or validation changed",
		"properties: {a: {type: array, items: {type: string}}, b: {default: 1}}": "v2.b was added with a default, or to a frozen version",
	} {
		NewWithT(t).Expect(strings.Join(breaks(crd("v2", released), crd("v2", current)), "")).To(Equal(want))
	}
	g := NewWithT(t)
	g.Expect(breaks(crd("v1", "properties: {}"), crd("v1", released))).To(ConsistOf(ContainSubstring("frozen")))
	const service = "properties: {spec: {properties: {service: {%s}}}}"
	g.Expect(breaks(crd("v2", fmt.Sprintf(service, "")), crd("v2", fmt.Sprintf(service, released)))).To(ConsistOf(ContainSubstring("frozen")))
	const values = "additionalProperties: {%s}"
	g.Expect(breaks(crd("v2", fmt.Sprintf(values, "")), crd("v2", fmt.Sprintf(values, released)))).To(ConsistOf(ContainSubstring("OLM v1")))
	g.Expect(breaks(crd("v1", "required: [a], "+released), crd("v1", released))).To(ConsistOf(ContainSubstring("validation changed")))
	g.Expect(breaks(crd("v1", released), crd("v2", released))).To(ConsistOf("v1 is no longer served"))
}
