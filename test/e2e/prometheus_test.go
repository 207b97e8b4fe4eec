//go:build e2e

package e2e_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	promclient "github.com/prometheus/client_golang/api"
	promapi "github.com/prometheus/client_golang/api/prometheus/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/atom-operator/atom-operator/test/harness"
)

// prometheusConfig is what the Prometheus Operator makes of a ServiceMonitor, in short, and the same again with no token.
const prometheusConfig = `
global: {scrape_interval: 2s, evaluation_interval: 1s}
rule_files: [rules.yaml]
scrape_configs:
  - job_name: monitor
    authorization: {credentials_file: token}
    scheme: %[1]s
    tls_config: {insecure_skip_verify: %[2]t}
    kubernetes_sd_configs: &discovery
      - {role: endpoints, kubeconfig_file: %[3]q, namespaces: {names: [%[4]s]}, selectors: [{role: endpoints, label: %[5]q}]}
    relabel_configs:
      - &port {action: keep, source_labels: [__meta_kubernetes_endpoint_port_name], regex: %[6]s}
      - {source_labels: [__meta_kubernetes_service_label_%[7]s], target_label: job}
  - job_name: anonymous
    scheme: %[1]s
    tls_config: {insecure_skip_verify: %[2]t}
    kubernetes_sd_configs: *discovery
    relabel_configs: [*port]`

const prometheusAtom = `{apiVersion: apps.atom/v2, kind: Atom, metadata: {name: watched}, spec: {
	deployment: {progressDeadlineSeconds: %d, template: {spec: {containers: [{name: nginx, image: %q}]}}}}}`

func alertThroughPrometheus() {
	Expect(try("", "prometheus", "--version")).Error().NotTo(HaveOccurred(), "put prometheus on PATH")
	app := scope{newNamespace("e2e-prometheus")}
	monitor, rules := applyMonitoringOverlay()

	// This is the only change to the alerts: the spec cannot wait for 15 minutes.
	shipped := rules.Spec.Groups[0].Rules
	stalled := slices.IndexFunc(shipped, func(rule monitoringv1.Rule) bool { return rule.Alert == "AtomsStalled" })
	shipped[stalled].For = ptr.To[monitoringv1.Duration]("3s")
	server := startPrometheus(monitor, rules)

	By("scraping both replicas, which refuse a scrape with no token")
	const refused = "anonymous down server returned HTTP status 401 Unauthorized"
	Eventually(server.targets).Should(ConsistOf("atom-operator up ", "atom-operator up ", refused, refused))

	By("evaluating every alert")
	Eventually(server.rules).Should(And(HaveLen(len(shipped)), HaveEach(HaveField("Health", BeEquivalentTo(promapi.RuleHealthGood)))))
	Eventually(server.alerts).Should(BeEmpty())

	By("stalling an Atom")
	apply(app.namespace, fmt.Sprintf(prometheusAtom, 5, registry+"/no-such-image:1"))
	Eventually(server.alerts).Should(ContainElement("AtomsStalled firing: Atoms are stalled with the reason ImagePullBackOff."))

	By("mending it")
	apply(app.namespace, fmt.Sprintf(prometheusAtom, 600, "nginx:1.27"))
	Eventually(app.atomReason("watched")).Should(Equal("RolledOut"))
	Eventually(server.alerts).ShouldNot(ContainElement(HavePrefix("AtomsStalled")))
}

// applyMonitoringOverlay applies config/monitoring, but for the two objects that need the Prometheus Operator, which it returns.
func applyMonitoringOverlay() (monitor monitoringv1.ServiceMonitor, rules monitoringv1.PrometheusRule) {
	GinkgoHelper()
	for manifest := range strings.SplitSeq(kubectl("kustomize", "config/monitoring"), "\n---\n") {
		var object metav1.TypeMeta
		Expect(yaml.Unmarshal([]byte(manifest), &object)).To(Succeed())
		switch object.Kind {
		case monitoringv1.ServiceMonitorsKind:
			Expect(yaml.UnmarshalStrict([]byte(manifest), &monitor)).To(Succeed())
		case monitoringv1.PrometheusRuleKind:
			Expect(yaml.UnmarshalStrict([]byte(manifest), &rules)).To(Succeed())
		default:
			must(try(manifest, "kubectl", "create", "-f", "-"))
			DeferCleanup(func() { must(try(manifest, "kubectl", "delete", "-f", "-")) })
		}
	}
	return monitor, rules
}

type prometheusServer struct{ api promapi.API }

// startPrometheus runs it on this machine, which must therefore reach the pods' addresses.
func startPrometheus(monitor monitoringv1.ServiceMonitor, rules monitoringv1.PrometheusRule) prometheusServer {
	GinkgoHelper()
	Expect(monitor.Spec.Endpoints).To(HaveLen(1))
	endpoint := monitor.Spec.Endpoints[0]
	secret := endpoint.Authorization.Credentials
	encodedToken := poll("-n", monitor.Namespace, "get", "secret", secret.Name, "-o=jsonpath={.data."+secret.Key+"}")
	Eventually(encodedToken).ShouldNot(BeEmpty())
	token, err := base64.StdEncoding.DecodeString(must(encodedToken()))
	Expect(err).NotTo(HaveOccurred())
	ruleFile, err := yaml.Marshal(rules.Spec)
	Expect(err).NotTo(HaveOccurred())
	config := fmt.Appendf(nil, prometheusConfig, *endpoint.Scheme, *endpoint.TLSConfig.InsecureSkipVerify, os.Getenv("KUBECONFIG"), monitor.Namespace,
		labels.FormatLabels(monitor.Spec.Selector.MatchLabels), endpoint.Port, strings.NewReplacer(".", "_", "/", "_").Replace(monitor.Spec.JobLabel))

	dir := GinkgoT().TempDir()
	for name, content := range map[string][]byte{"token": token, "rules.yaml": ruleFile, "prometheus.yaml": config} {
		Expect(os.WriteFile(filepath.Join(dir, name), content, 0o600)).To(Succeed())
	}
	address := fmt.Sprintf("127.0.0.1:%d", harness.FreePort())
	session := runInBackground("prometheus", "--config.file="+dir+"/prometheus.yaml", "--storage.tsdb.path="+dir+"/data", "--web.listen-address="+address)
	Eventually(func(g Gomega) {
		if session.ExitCode() != -1 {
			StopTrying("prometheus has exited").Now()
		}
		g.Expect(string(session.Err.Contents())).To(ContainSubstring("Server is ready"))
	}).Should(Succeed())
	client, err := promclient.NewClient(promclient.Config{Address: "http://" + address})
	Expect(err).NotTo(HaveOccurred())
	return prometheusServer{promapi.NewAPI(client)}
}

func (p prometheusServer) targets() (targets []string, err error) {
	result, err := p.api.Targets(ctx)
	for _, target := range result.Active {
		targets = append(targets, fmt.Sprintf("%s %s %s", target.Labels["job"], target.Health, target.LastError))
	}
	return targets, err
}

func (p prometheusServer) rules() (rules promapi.Rules, err error) {
	result, err := p.api.Rules(ctx, nil)
	for _, group := range result.Groups {
		rules = append(rules, group.Rules...)
	}
	return rules, err
}

// alerts lists those that are pending or firing.
func (p prometheusServer) alerts() (alerts []string, err error) {
	result, err := p.api.Alerts(ctx)
	for _, alert := range result.Alerts {
		alerts = append(alerts, fmt.Sprintf("%s %s: %s", alert.Labels["alertname"], alert.State, alert.Annotations["summary"]))
	}
	return alerts, err
}
