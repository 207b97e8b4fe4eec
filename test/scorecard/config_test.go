package main

import (
	"maps"
	"os"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	scorecard "github.com/operator-framework/api/pkg/apis/scorecard/v1alpha3"
	"sigs.k8s.io/yaml"
)

func TestTheConfigRunsEachTestOnce(t *testing.T) {
	g := NewWithT(t)
	text, err := os.ReadFile("../../config/scorecard/config.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	var config scorecard.Configuration
	g.Expect(yaml.UnmarshalStrict(text, &config)).To(Succeed())

	var configured []string
	for _, stage := range config.Stages {
		for _, test := range stage.Tests {
			if test.Entrypoint[0] == program {
				configured = append(configured, test.Entrypoint[1])
			}
		}
	}
	g.Expect(configured).To(ConsistOf(slices.Collect(maps.Keys(tests))))
}
