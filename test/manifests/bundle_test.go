package manifests_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/operator-framework/api/pkg/manifests"
	olmv1alpha1 "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"github.com/operator-framework/api/pkg/validation"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"
)

func loadBundle(t *testing.T) *manifests.Bundle {
	t.Helper()
	bundle, err := manifests.GetBundleFromDir("../../bundle")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return bundle
}

func TestBundlePassesTheValidators(t *testing.T) {
	bundle := loadBundle(t)
	validators := validation.DefaultBundleValidators.WithValidators(
		validation.OperatorHubV2Validator, validation.StandardCapabilitiesValidator, validation.StandardCategoriesValidator,
		validation.GoodPracticesValidator, validation.AlphaDeprecatedAPIsValidator,
	)
	var warnings []string
	for _, result := range validators.Validate(append(bundle.ObjectsToValidate(), map[string]string{"k8s-version": "1.34"})...) {
		NewWithT(t).Expect(result.Errors).To(BeEmpty())
		for _, warning := range result.Warnings {
			warnings = append(warnings, warning.Detail)
		}
	}
	NewWithT(t).Expect(warnings).To(BeEmpty())
	NewWithT(t).Expect(bundle.CSV.Spec.RelatedImages).To(ConsistOf(HaveField("Image", bundle.CSV.Annotations["containerImage"])))
}

func TestEveryServedVersionIsOwnedAndDescribed(t *testing.T) {
	g, bundle := NewWithT(t), loadBundle(t)
	var examples []metav1.TypeMeta
	g.Expect(json.Unmarshal([]byte(bundle.CSV.Annotations["alm-examples"]), &examples)).To(Succeed())
	for _, crd := range readCRDs(t) {
		for _, version := range crd.Spec.Versions {
			var owned olmv1alpha1.CRDDescription
			g.Expect(bundle.CSV.Spec.CustomResourceDefinitions.Owned).To(ContainElement(And(HaveField("Name", crd.Name), HaveField("Version", version.Name)), &owned))
			g.Expect(owned.Resources).NotTo(BeEmpty())
			g.Expect(owned.StatusDescriptors).NotTo(BeEmpty())
			for name := range version.Schema.OpenAPIV3Schema.Properties["spec"].Properties {
				g.Expect(owned.SpecDescriptors).To(ContainElement(HaveField("Path", name)))
			}
			g.Expect(examples).To(ContainElement(metav1.TypeMeta{APIVersion: crd.Spec.Group + "/" + version.Name, Kind: crd.Spec.Names.Kind}))
		}
	}
}

// schemaAt follows a descriptor's path, and returns nil if it leads nowhere.
func schemaAt(schema *apiextensionsv1.JSONSchemaProps, path string) *apiextensionsv1.JSONSchemaProps {
	for name := range strings.SplitSeq(path, ".") {
		field, found := schema.Properties[name]
		if !found {
			return nil
		}
		schema = &field
	}
	return schema
}

func TestDescriptorsNameRealFieldsAndCoverTheStatus(t *testing.T) {
	g, bundle := NewWithT(t), loadBundle(t)
	forPrograms := sets.New("observedGeneration", "firstObservedVersion", "selector", "NodeName", "antiAffinityKeys")
	for _, crd := range readCRDs(t) {
		for _, version := range crd.Spec.Versions {
			var owned olmv1alpha1.CRDDescription
			g.Expect(bundle.CSV.Spec.CustomResourceDefinitions.Owned).To(ContainElement(And(HaveField("Name", crd.Name), HaveField("Version", version.Name)), &owned))
			schema := version.Schema.OpenAPIV3Schema
			for _, descriptor := range owned.SpecDescriptors {
				g.Expect(schemaAt(schema, "spec."+descriptor.Path)).NotTo(BeNil(), "%s has no spec.%s", owned.DisplayName, descriptor.Path)
			}
			undescribed := sets.KeySet(schema.Properties["status"].Properties).Difference(forPrograms)
			for _, descriptor := range owned.StatusDescriptors {
				g.Expect(schemaAt(schema, "status."+descriptor.Path)).NotTo(BeNil(), "%s has no status.%s", owned.DisplayName, descriptor.Path)
				undescribed.Delete(strings.Split(descriptor.Path, ".")[0])
			}
			g.Expect(undescribed).To(BeEmpty(), owned.DisplayName)
		}
	}
}

func TestBundleIsFitForOpenShift(t *testing.T) {
	g, csv := NewWithT(t), loadBundle(t).CSV
	for _, feature := range []string{
		"cnf", "cni", "csi", "disconnected", "fips-compliant", "proxy-aware", "tls-profiles", "token-auth-aws", "token-auth-azure", "token-auth-gcp",
	} {
		g.Expect(csv.Annotations).To(HaveKeyWithValue("features.operators.openshift.io/"+feature, BeElementOf("true", "false")))
	}
	for _, deployment := range csv.Spec.InstallStrategy.StrategySpec.DeploymentSpecs {
		pod := deployment.Spec.Template
		expectRestricted(t, deployment.Name, pod)
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			g.Expect(csv.Spec.RelatedImages).To(ContainElement(HaveField("Image", container.Image)), "a disconnected cluster has only these")
			g.Expect(csv.Annotations).To(HaveKeyWithValue("features.operators.openshift.io/disconnected", strconv.FormatBool(strings.Contains(container.Image, "@"))))
		}
	}
}

func rulesIn(t *testing.T, paths ...string) (rules []rbacv1.PolicyRule) {
	t.Helper()
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join("../../config", path))
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		var role rbacv1.Role
		NewWithT(t).Expect(yaml.Unmarshal(text, &role)).To(Succeed())
		rules = append(rules, role.Rules...)
	}
	return rules
}

func TestBundleHasTheDeclaredRBACAndNoneForCertificates(t *testing.T) {
	g, strategy := NewWithT(t), loadBundle(t).CSV.Spec.InstallStrategy.StrategySpec
	g.Expect(strategy.ClusterPermissions).To(ConsistOf(HaveField("Rules", ConsistOf(rulesIn(t, "rbac/role.yaml")))))
	namespaced := rulesIn(t, "rbac/leader_election.yaml", "rbac/own_namespace.yaml", "manifests/certificate_rbac.yaml")
	g.Expect(strategy.Permissions).To(ConsistOf(HaveField("Rules", ConsistOf(namespaced))))
	for _, rule := range strategy.ClusterPermissions[0].Rules {
		g.Expect(rule.Resources).NotTo(ContainElement(Or(Equal("secrets"), HaveSuffix("webhookconfigurations"))))
	}
}

func TestBundleFitsAConfigMap(t *testing.T) {
	g := NewWithT(t)
	var compressed bytes.Buffer
	for _, object := range loadBundle(t).Objects {
		text, err := yaml.Marshal(object)
		g.Expect(err).NotTo(HaveOccurred())
		writer := gzip.NewWriter(&compressed)
		g.Expect(writer.Write(text)).To(Equal(len(text)))
		g.Expect(writer.Close()).To(Succeed())
	}
	g.Expect(compressed.Len()).To(BeNumerically("<", 1<<20/2), "half of OLM's limit")
}

func TestBundleHasNothingThatOLMv1Refuses(t *testing.T) {
	g, bundle := NewWithT(t), loadBundle(t)
	spec := bundle.CSV.Spec
	g.Expect(spec.InstallModes).To(HaveEach(Satisfy(func(mode olmv1alpha1.InstallMode) bool {
		return mode.Supported == (mode.Type == olmv1alpha1.InstallModeTypeAllNamespaces)
	})))
	g.Expect(spec.APIServiceDefinitions).To(BeZero())
	g.Expect(spec.CustomResourceDefinitions.Required).To(BeEmpty())
	g.Expect(filepath.Glob("../../bundle/metadata/*")).To(ConsistOf(HaveSuffix("annotations.yaml")), "no dependencies")
	for _, object := range bundle.Objects {
		g.Expect(object.GetKind()).To(BeElementOf("ClusterServiceVersion", "CustomResourceDefinition", "ClusterRole", "Service", "PodDisruptionBudget"))
	}
	names := sets.New[string]()
	for _, webhook := range spec.WebhookDefinitions {
		g.Expect(names.Has(webhook.GenerateName)).To(BeFalse())
		names.Insert(webhook.GenerateName)
		g.Expect(webhook.DeploymentName).To(Equal(spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Name))
		for _, rule := range webhook.Rules {
			g.Expect(rule.APIGroups).NotTo(ContainElement(BeElementOf("*", "olm.operatorframework.io", "admissionregistration.k8s.io")))
		}
	}
}

func TestBundleProtectsItsOwnUpgrade(t *testing.T) {
	g, bundle := NewWithT(t), loadBundle(t)
	var webhook olmv1alpha1.WebhookDescription
	g.Expect(bundle.CSV.Spec.WebhookDefinitions).To(ContainElement(HaveField("GenerateName", "conversion.apps.atom"), &webhook))
	g.Expect(webhook.FailurePolicy).To(HaveValue(Equal(admissionregistrationv1.Ignore)))
	g.Expect(webhook.ObjectSelector).NotTo(BeNil())
	for _, crd := range bundle.V1CRDs {
		selected := labels.Set(webhook.ObjectSelector.MatchLabels).AsSelector().Matches(labels.Set(crd.Labels))
		g.Expect(selected).To(Equal(crd.Spec.Conversion != nil), crd.Name)
	}
}
