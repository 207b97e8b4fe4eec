package importer_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/importer"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
)

var versions = map[string]string{
	"Deployment": "apps/v1", "StatefulSet": "apps/v1", "DaemonSet": "apps/v1", "CronJob": "batch/v1", "Job": "batch/v1",
	"HorizontalPodAutoscaler": "autoscaling/v2", "PodDisruptionBudget": "policy/v1", "Ingress": "networking.k8s.io/v1",
	"HTTPRoute": "gateway.networking.k8s.io/v1", "PodMonitor": "monitoring.coreos.com/v1", "Atom": "apps.atom/v2", "Rollout": "example.com/v1",
	"ScaledObject": "example.com/v1",
}

// object is a document in YAML's flow style. The name may be followed by more metadata.
func object(kind, name, fields string) string {
	version, isGrouped := versions[kind]
	if !isGrouped {
		version = "v1"
	}
	return fmt.Sprintf("---\n# A %s.\n{apiVersion: %s, kind: %[1]s, metadata: {name: %[3]s}, %s}\n", kind, version, name, fields)
}

func template(app, pod string) string {
	return fmt.Sprintf("template: {metadata: {labels: {app: %s}}, spec: {containers: [{name: app, image: %[1]s}], %s}}", app, pod)
}

func workload(kind, name, spec, pod string) string {
	app, _, _ := strings.Cut(name, ",")
	return object(kind, name, fmt.Sprintf("spec: {selector: {matchLabels: {app: %s}}, %s, %s}", app, template(app, pod), spec))
}

func cronJob(name, image, pod string) string {
	return object("CronJob", name, fmt.Sprintf(`spec: {schedule: "@daily", jobTemplate: {spec: {%s}}}`, template(image, pod)))
}

func service(name, app string) string {
	return object("Service", name, fmt.Sprintf("spec: {selector: {app: %s}, ports: [{name: http, port: 80}, {name: admin, port: 81}]}", app))
}

func ingress(name, path, backend string) string {
	return object("Ingress", name, fmt.Sprintf("spec: {rules: [{host: a.example.com, http: {paths: [{%s, backend: {service: %s}}]}}]}", path, backend))
}

func autoscaler(name, fields string) string {
	return object("HorizontalPodAutoscaler", name, fmt.Sprintf("spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, %s}", fields))
}

const (
	reads = "volumes: [{name: config, configMap: {name: settings}}]"
	ports = "ports: [{name: http, port: 80}, {name: admin, port: 81}]"
	root  = "path: /, pathType: Prefix"
)

var (
	web      = workload("Deployment", "web", "", "")
	settings = object("ConfigMap", "settings", "data: {A: b}")
)

func run(text string) (importer.Result, error) {
	documents, err := manifest.Parse("in", strings.NewReader(text))
	if err != nil {
		return importer.Result{}, err
	}
	return importer.Import(documents, importer.Options{MaxReplicas: 10})
}

func TestShortForms(t *testing.T) {
	deployment, metric := "deployment: {"+template("web", "")+"}, ", "{type: Resource, resource: {name: %s, target: {type: Utilization, averageUtilization: %d}}}"
	served := deployment + "service: {" + ports + "}, "
	for name, test := range map[string]struct{ input, want string }{
		"a selector that is the labels": {web, deployment},
		"Services": {
			service("other", "web") + web + service("web-admin", "web") + service("web", "web"),
			served + "extraServices: [{name: other, exactName: true, spec: {" + ports + "}}, {name: admin, spec: {" + ports + "}}]",
		},
		"keys with no value": {strings.Replace(web, "labels: {app: web}", "labels: {app: web, version: null}, annotations: {a: }", 1), deployment},
		"an account":         {workload("Deployment", "web", "", "serviceAccountName: web") + object("ServiceAccount", "web", ""), deployment + "serviceAccount: {}"},
		"a budget of one": {web + object("PodDisruptionBudget", "web", "spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}"),
			deployment + "disruptionBudget: {}"},
		"an autoscaler, which takes the replicas": {
			workload("Deployment", "web", "replicas: 3", "") + autoscaler("web", "maxReplicas: 5, metrics: ["+fmt.Sprintf(metric, "cpu", 60)+","+fmt.Sprintf(metric,
				"memory", 70)+"]"),
			deployment + "autoscaling: {maxReplicas: 5, targetCPUUtilizationPercentage: 60, targetMemoryUtilizationPercentage: 70}",
		},
		"an autoscaler of v1": {
			web + strings.Replace(autoscaler("cpu", "maxReplicas: 5, targetCPUUtilizationPercentage: 60"), "/v2", "/v1", 1),
			deployment + "autoscaling: {name: cpu, maxReplicas: 5, targetCPUUtilizationPercentage: 60}",
		},
		"an Ingress": {web + service("web", "web") + ingress("web", root, "{name: web, port: {number: 80}}"), served + "route: {hosts: [a.example.com]}"},
		"an Ingress to the second port": {
			web + service("web", "web") + ingress("admin", "path: /admin, pathType: Prefix", "{name: web, port: {number: 81}}"),
			served + "route: {name: admin, hosts: [a.example.com], path: /admin, port: 81}",
		},
		"an Ingress that the short form would change": {
			web + service("web", "web") + ingress("web", root, "{name: web, port: {name: http}}"),
			served + "ingresses: [{name: web, spec: {rules: [{host: a.example.com, http: {paths: [{" + root + ", backend: {service: {name: web, port: {name: http}}}}]}}]}}]",
		},
		"an HTTPRoute": {
			web + service("web", "web") + object("HTTPRoute", "web", "spec: {parentRefs: [{name: edge}], rules: [{backendRefs: [{name: web, port: 80}]}]}"),
			served + "route: {gateway: {name: edge}}",
		},
		"a monitor": {web + object("PodMonitor", "web", "spec: {selector: {matchLabels: {app: web}}, podMetricsEndpoints: [{port: http}]}"),
			deployment + "monitor: {port: http}"},
		"a headless Service": {
			workload("StatefulSet", "web", "serviceName: peers", "") + object("Service", "peers", "spec: {clusterIP: None, selector: {app: web}}"),
			"statefulSet: {serviceName: peers, " + template("web", "") + "}, headlessService: {}",
		},
		"a CronJob in the app's image": {
			web + cronJob("report", "web", ""), deployment + `cronJobs: [{name: report, spec: {schedule: "@daily", jobTemplate: {spec: {` + template("web", "") + "}}}}]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			result, err := run(test.input)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(result.Documents).To(HaveLen(1), "%v", result.Remarks)
			g.Expect(string(result.Documents[0])).To(MatchYAML(object("Atom", `web, annotations: {apps.atom/adopt: "true"}`, "spec: {"+test.want+"}")))
		})
	}
}

func TestWhatPassesThrough(t *testing.T) {
	reader, toWeb := workload("Deployment", "web", "", reads), "{name: web, port: {number: 80}}"
	for name, test := range map[string]struct{ others, outside, why string }{
		"an unknown kind":          {web, object("Secret", "web", "stringData: {a: b}"), "do not hold that kind"},
		"an old version":           {web, strings.Replace(ingress("web", root, toWeb), "/v1", "/v1beta1", 1), "in networking.k8s.io/v1"},
		"config that nothing uses": {web, settings, "no workload here uses it"},
		"config in another namespace": {strings.Replace(reader, "name: web", "name: web, namespace: a", 1),
			object("ConfigMap", "settings, namespace: b", ""), "no workload here uses it"},
		"shared config":              {reader + workload("StatefulSet", "db", "", reads), settings, "shared by Deployment/web and StatefulSet/db"},
		"config shared with a Job":   {reader + object("Job", "migrate", "spec: {"+template("web", reads)+"}"), settings, "Job/migrate"},
		"config of an unknown kind":  {reader + workload("Rollout", "next", "", reads), settings, "Rollout/next"},
		"config shared with an Atom": {reader + object("Atom", "old", "spec: {deployment: {"+template("old", reads)+"}}"), settings, "Atom/old"},
		"too much config":            {reader, object("ConfigMap", "settings", "data: {a: "+strings.Repeat("x", 130<<10)+"}"), "spec.configMaps"},
		"a hook":                     {reader, object("ConfigMap", "settings, annotations: {helm.sh/hook: pre-install}", ""), "hook"},
		"a finalizer":                {reader, object("ConfigMap", "settings, finalizers: [a.example.com/b]", ""), "finalizer"},
		"the default account":        {workload("Deployment", "web", "", "serviceAccountName: default"), object("ServiceAccount", "default", ""), "whole namespace's"},
		"an account that a CronJob would get": {
			workload("Deployment", "web", "", "serviceAccountName: web, "+reads) + cronJob("report", "tool", reads), object("ServiceAccount", "web", ""),
			"would change spec.jobTemplate of CronJob/report",
		},
		"a Service with no selector": {web, object("Service", "web", "spec: {ports: [{port: 80}]}"), "no selector"},
		"a DaemonSet's Service":      {workload("DaemonSet", "agent", "", ""), service("agent", "agent"), "belongs to DaemonSet/agent"},
		"a route to two apps": {
			web + service("web", "web") + workload("Deployment", "api", "", "") + service("api", "api"),
			strings.Replace(ingress("both", root, toWeb), "spec: {", "spec: {defaultBackend: {service: {name: api, port: {number: 80}}}, ", 1),
			"shared by Service/api and Service/web",
		},
		"a route to a port that is not there": {web + service("web", "web"), ingress("web", root, "{name: web, port: {number: 99}}"), "must name one of the ports"},
		"a second autoscaler":                 {web + autoscaler("a", "maxReplicas: 2"), autoscaler("b", "maxReplicas: 3"), "one of that kind already"},
		"an autoscaler over the limit":        {web, autoscaler("web", "maxReplicas: 100"), "up to 100 pods"},
		"an autoscaler at rest":               {workload("Deployment", "web", "replicas: 0", ""), autoscaler("web", "maxReplicas: 2"), "scaled to zero"},
		"a budget with another selector": {
			web, object("PodDisruptionBudget", "web", "spec: {minAvailable: 1, selector: {matchExpressions: [{key: app, operator: In, values: [web]}]}}"),
			"would change its spec.selector",
		},
		"a claim from a template": {
			workload("StatefulSet", "db", "volumeClaimTemplates: [{metadata: {name: data}}]", ""), object("PersistentVolumeClaim", "data-db-0", "spec: {}"),
			"volumeClaimTemplates",
		},
		"a variable given twice": {"", strings.Replace(web, "image: web", "image: web, env: [{name: A}, {name: A}]", 1), `duplicate entries for key [name="A"]`},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			result, err := run(test.others + test.outside)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(string(manifest.Join(result.Documents))).To(HaveSuffix(strings.TrimPrefix(test.outside, "---\n")))
			g.Expect(result.Remarks).To(ContainElement(And(ContainSubstring(" passes through: "), ContainSubstring(test.why))))
		})
	}
}

func TestRemarks(t *testing.T) {
	for input, want := range map[string]string{
		workload("Deployment", "web, labels: {app.kubernetes.io/managed-by: Helm}", "", ""):  "helm.sh/resource-policy: keep",
		workload("Deployment", "web, labels: {kustomize.toolkit.fluxcd.io/name: a}", "", ""): "spec.prune: false",
		workload("Deployment", "web, annotations: {meta.helm.sh/release-name: a}", "", ""):   "deletionPolicy: Orphan",
		workload("Deployment", "web, annotations: {argocd.argoproj.io/tracking-id: a}", "",
			""): "removes these labels and annotations, by which tools track objects: argocd",
		workload("Deployment", "web", "replicas: 11", ""):                                                                       "--max-replicas",
		workload("Deployment", "web", "replicas: 2", "") + object("ScaledObject", "web", "spec: {scaleTargetRef: {name: web}}"): "leaves its replicas, 2, to ScaledObject/web",
		web + workload("StatefulSet", "web", "", ""):                                                                            "goes into Atom web-statefulset,",
		web + web + service("web", "web") + object("Job", "test", "spec: {"+template("web", "")+"}"):                            "Atoms: 1, which hold 2 of 3 objects",
	} {
		result, err := run(input)
		NewWithT(t).Expect(result.Remarks, err).To(ContainElement(ContainSubstring(want)))
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for input, want := range map[string]string{
		workload("Deployment", "web", "replcas: 2", ""):                                 "(Deployment/web): spec.replcas: Forbidden: unknown field",
		workload("Deployment", "web", "replicas: two", ""):                              "spec.replicas: Invalid value",
		workload("Deployment", "web", "", "overhead: {cpu: 1e-999999999x}"):             "spec.template.spec.overhead[cpu]",
		strings.Replace(web, "image: web", "image: web, env: [{name: A, value: 1}]", 1): "spec.template.spec.containers[0].env[0].value",
		object("Deployment", "web", "spec: {selector: {}}"):                             "spec.template.spec.containers: Required",
		object("Deployment", "web", "spec: {"+template("web", "")+"}"):                  "spec.selector: Required",
		object("CronJob", "report", "spec: {}"):                                         "spec.jobTemplate.spec.template.spec.containers: Required",
		object("ConfigMap", "settings", "data: {A: c}"):                                 "in: document 1 has the same name",
		object("Atom", "web", "spec: {deploymnt: {}}"):                                  "spec.deploymnt",
	} {
		_, err := run(settings + input)
		NewWithT(t).Expect(err).To(MatchError(And(HavePrefix("in: document 2 "), ContainSubstring(want))))
	}
}

func TestAChartThatNamesSomeNamespacesAndSelectsByItsLabels(t *testing.T) {
	g := NewWithT(t)
	const helm = "{app.kubernetes.io/managed-by: Helm}"
	result, err := run(web + service("web, namespace: shop, labels: "+helm, "web") + object("ScaledObject", "monitor", "spec: {selector: {matchLabels: "+helm+"}}"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(string(result.Documents[0])).To(And(ContainSubstring("  namespace: shop\n"), ContainSubstring("managed-by: Helm")))
	g.Expect(result.Remarks[0]).To(ContainSubstring("taken to be in shop"))
}

func TestLabelsThatAllHaveGoToTheAtom(t *testing.T) {
	g := NewWithT(t)
	const labels = "labels: {team: a, app.kubernetes.io/instance: shop, app.kubernetes.io/managed-by: Helm"
	result, err := run(workload("Deployment", "web, "+labels+", tier: b}", "", "volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]") +
		object("PersistentVolumeClaim", "data, "+labels+"}", "spec: {}"))
	g.Expect(err).NotTo(HaveOccurred())
	var atom v2.Atom
	g.Expect(yaml.Unmarshal(result.Documents[0], &atom)).To(Succeed())
	g.Expect(atom.Labels).To(Equal(map[string]string{"team": "a"}))
	g.Expect(atom.Spec.DeploymentMetadata.Labels).To(Equal(map[string]string{"tier": "b", "app.kubernetes.io/instance": "shop"}))
	g.Expect(atom.Spec.VolumeClaims).To(HaveExactElements(HaveField("Labels", BeEmpty())))
}
