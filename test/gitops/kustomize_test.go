package gitops_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

const withComponent = "resources: [app.yaml]\ncomponents: [gitops/kustomize]\n"

var (
	bothVersions = []string{"v1", "v2"}
	onlyV2       = []string{"v2"}
)

func object(apiVersion, kind, name, spec string) string {
	return fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata: {name: %s}\nspec: {%s}\n", apiVersion, kind, name, spec)
}

func atom(version, spec string) string { return object("apps.atom/"+version, "Atom", "web", spec) }

func pod(spec string) string { return "deployment: {template: {spec: {" + spec + "}}}" }

func statefulPod(spec string) string { return "statefulSet: {template: {spec: {" + spec + "}}}" }

func jobPod(spec string) string {
	return "cronJobs: [{name: a, spec: {jobTemplate: {spec: {template: {spec: {" + spec + "}}}}}}]"
}

func expectSpec(t *testing.T, built, want string) {
	t.Helper()
	type withSpec struct{ Spec map[string]any }
	NewWithT(t).Expect(parse[withSpec](t, built).Spec).To(BeComparableTo(parse[map[string]any](t, "{"+want+"}")))
}

func TestAnAtomFollowsWhatItNames(t *testing.T) {
	type reference struct {
		kind, spec string
		versions   []string
	}
	references := []reference{
		{"Secret", "route: {tlsSecretName: NAME}", onlyV2},
		{"Secret", "ingresses: [{spec: {tls: [{secretName: NAME}]}}]", onlyV2},
		{"Secret", "serviceAccount: {imagePullSecrets: [{name: NAME}]}", onlyV2},
		{"Secret", "serviceAccount: {secrets: [{name: NAME}]}", onlyV2},
		{"Service", "statefulSet: {serviceName: NAME}", onlyV2},
		{"StorageClass", "statefulSet: {volumeClaimTemplates: [{spec: {storageClassName: NAME}}]}", onlyV2},
		{"StorageClass", "volumeClaims: [{spec: {storageClassName: NAME}}]", onlyV2},
		{"PersistentVolume", "volumeClaims: [{spec: {volumeName: NAME}}]", onlyV2},
	}
	add := func(kind, podSpec string) {
		references = append(references, reference{kind, pod(podSpec), bothVersions},
			reference{kind, statefulPod(podSpec), onlyV2}, reference{kind, jobPod(podSpec), onlyV2})
	}
	for _, list := range []string{"containers", "initContainers"} {
		add("ConfigMap", list+": [{env: [{valueFrom: {configMapKeyRef: {name: NAME}}}]}]")
		add("ConfigMap", list+": [{envFrom: [{configMapRef: {name: NAME}}]}]")
		add("Secret", list+": [{env: [{valueFrom: {secretKeyRef: {name: NAME}}}]}]")
		add("Secret", list+": [{envFrom: [{secretRef: {name: NAME}}]}]")
	}
	for _, driver := range []string{"cephfs", "cinder", "flexVolume", "iscsi", "rbd", "scaleIO", "storageos"} {
		add("Secret", "volumes: [{"+driver+": {secretRef: {name: NAME}}}]")
	}
	add("ConfigMap", "volumes: [{configMap: {name: NAME}}]")
	add("ConfigMap", "volumes: [{projected: {sources: [{configMap: {name: NAME}}]}}]")
	add("Secret", "volumes: [{secret: {secretName: NAME}}]")
	add("Secret", "volumes: [{projected: {sources: [{secret: {name: NAME}}]}}]")
	add("Secret", "volumes: [{azureFile: {secretName: NAME}}]")
	add("Secret", "volumes: [{csi: {nodePublishSecretRef: {name: NAME}}}]")
	add("Secret", "imagePullSecrets: [{name: NAME}]")
	add("ServiceAccount", "serviceAccountName: NAME")
	add("ServiceAccount", "serviceAccount: NAME")
	add("PersistentVolumeClaim", "volumes: [{persistentVolumeClaim: {claimName: NAME}}]")
	add("PriorityClass", "priorityClassName: NAME")

	targets := map[string]struct{ generator, manifest, wantName string }{
		"ConfigMap":             {generator: "configMapGenerator: [{name: it, literals: [a=b]}]", wantName: `^prod-it-\w{10}$`},
		"Secret":                {generator: "secretGenerator: [{name: it, literals: [a=b]}]", wantName: `^prod-it-\w{10}$`},
		"ServiceAccount":        {manifest: object("v1", "ServiceAccount", "it", ""), wantName: "^prod-it$"},
		"PersistentVolumeClaim": {manifest: object("v1", "PersistentVolumeClaim", "it", ""), wantName: "^prod-it$"},
		"PersistentVolume":      {manifest: object("v1", "PersistentVolume", "it", ""), wantName: "^prod-it$"},
		"Service":               {manifest: object("v1", "Service", "it", ""), wantName: "^prod-it$"},
		"StorageClass":          {manifest: object("storage.k8s.io/v1", "StorageClass", "it", ""), wantName: "^prod-it$"},
		"PriorityClass":         {manifest: object("scheduling.k8s.io/v1", "PriorityClass", "it", ""), wantName: "^prod-it$"},
	}
	for _, ref := range references {
		for _, version := range ref.versions {
			t.Run(version+" "+ref.spec, func(t *testing.T) {
				target := targets[ref.kind]
				built := build(t, files{
					"kustomization.yaml": withComponent + "namespace: shop\nnamePrefix: prod-\n" + target.generator,
					"app.yaml":           atom(version, strings.ReplaceAll(ref.spec, "NAME", "it")) + target.manifest,
				})
				name := parse[struct{ Metadata struct{ Name string } }](t, built[ref.kind]).Metadata.Name
				NewWithT(t).Expect(name).To(MatchRegexp(target.wantName))
				expectSpec(t, built["Atom"], strings.ReplaceAll(ref.spec, "NAME", name))
			})
		}
	}
}

func TestOthersFollowARenamedAtom(t *testing.T) {
	for _, tc := range []struct{ apiVersion, kind, spec string }{
		{"autoscaling/v2", "HorizontalPodAutoscaler", "scaleTargetRef: {kind: Atom, name: NAME}"},
		{"networking.k8s.io/v1", "Ingress", "defaultBackend: {service: {name: NAME}}, rules: [{http: {paths: [{backend: {service: {name: NAME}}}]}}]"},
	} {
		t.Run(tc.kind, func(t *testing.T) {
			built := build(t, files{
				"kustomization.yaml": withComponent + "namePrefix: prod-",
				"app.yaml":           atom("v2", "") + object(tc.apiVersion, tc.kind, "other", strings.ReplaceAll(tc.spec, "NAME", "web")),
			})
			expectSpec(t, built[tc.kind], strings.ReplaceAll(tc.spec, "NAME", "prod-web"))
		})
	}
}

func TestARenamedAtomFollowsItself(t *testing.T) {
	// NAME is the Atom's. Every other name must stay, even where it is the same.
	const (
		mirror = "filters: [{requestMirror: {backendRef: {name: NAME}}}]"
		uses   = "containers: [{envFrom: [{configMapRef: {name: web}}]}], serviceAccountName: web, " +
			"volumes: [{configMap: {name: web}}, {persistentVolumeClaim: {claimName: web}}]"
		given = "configMaps: [{name: web}], volumeClaims: [{name: web}], serviceAccount: {name: web}, "
	)
	for _, tc := range []struct{ name, spec string }{
		{"route", "route: {service: NAME}"},
		{"default backend", "ingresses: [{name: web, spec: {defaultBackend: {service: {name: NAME}}}}]"},
		{"Ingress rules", "ingresses: [{spec: {rules: [{http: {paths: [{backend: {service: {name: NAME}}}, {backend: {service: {name: admin}}}]}}]}}]"},
		{"HTTPRoute rules", "httpRoutes: [{name: web, spec: {parentRefs: [{name: web}], rules: [{backendRefs: [{name: NAME}, {name: admin}]}]}}]"},
		{"a rule's mirror", "httpRoutes: [{spec: {rules: [{" + mirror + "}]}}]"},
		{"a backend's mirror", "httpRoutes: [{spec: {rules: [{backendRefs: [{" + mirror + "}]}]}}]"},
		{"a StatefulSet's Service", "statefulSet: {serviceName: NAME}"},
		{"not a Service with a given name", "serviceMetadata: {name: front}, route: {service: front}"},
		{"not what a Deployment uses", given + pod(uses)},
		{"not what a StatefulSet uses", given + statefulPod(uses)},
		{"not what a CronJob uses", given + jobPod(uses)},
	} {
		t.Run(tc.name, func(t *testing.T) {
			built := build(t, files{
				"base/kustomization.yaml": "resources: [app.yaml]\ncomponents: [../gitops/kustomize]\nnameSuffix: -eu",
				"base/app.yaml":           atom("v2", strings.ReplaceAll(tc.spec, "NAME", "web")),
				"kustomization.yaml":      "resources: [base]\nnamespace: shop\nnamePrefix: prod-\nconfigMapGenerator: [{name: other}]",
			})
			expectSpec(t, built["Atom"], strings.ReplaceAll(tc.spec, "NAME", "prod-web-eu"))
		})
	}
}

func TestTransformers(t *testing.T) {
	const (
		selectors = "labels: [{pairs: {env: prod}, includeSelectors: true}]"
		templates = "labels: [{pairs: {env: prod}, includeTemplates: true}]"
		own, both = "{app: web}", "{app: web, env: prod}"
		labelled  = "deployment: {selector: {matchLabels: %[1]s}, template: {metadata: {labels: %[2]s}}}, service: {selector: %[1]s}"
		extra     = "extraServices: [{name: a, spec: {selector: %s}}, {name: b, spec: {type: NodePort}}]"
		bare      = "deployment: {template: {spec: {containers: [{name: app}]}}}, service: {type: NodePort}"
		images    = "containers: [{image: %[1]q}], initContainers: [{image: %[1]q}], volumes: [{image: {reference: %[1]q}}]"
		term      = "{labelSelector: {matchLabels: %[1]s}}"
		terms     = "{requiredDuringSchedulingIgnoredDuringExecution: [" + term + "], " +
			"preferredDuringSchedulingIgnoredDuringExecution: [{podAffinityTerm: " + term + "}]}"
		placement = "affinity: {podAffinity: " + terms + ", podAntiAffinity: " + terms + "}, topologySpreadConstraints: [" + term + "]"

		replicas    = "replicas: [{name: web, count: 5}]"
		annotations = "commonAnnotations: {a: b}"
		everything  = replicas + "\n" + annotations + "\nlabels: [{pairs: {a: b}, includeSelectors: true}, {pairs: {c: d}, includeTemplates: true}]"
		stateful    = "statefulSet: {selector: {matchLabels: %s}, template: {metadata: {labels: %s}}}"
		bareSet     = "statefulSet: {template: {spec: {containers: [{name: app}]}}}"
		shortJob    = "cronJobs: [{name: a, command: [run]}]"
	)
	for _, tc := range []struct {
		name                  string
		versions              []string
		directive, spec, want string
	}{
		{"replicas are changed", bothVersions, replicas, "deployment: {replicas: 1}", "deployment: {replicas: 5}"},
		{"replicas are added", bothVersions, replicas, "deployment: {}", "deployment: {replicas: 5}"},
		{"images", bothVersions, "images: [{name: web, newTag: v2}]", pod(fmt.Sprintf(images, "web:v1")), pod(fmt.Sprintf(images, "web:v2"))},
		{"annotations", bothVersions, annotations, "deployment: {template: {}}", "deployment: {template: {metadata: {annotations: {a: b}}}}"},
		{"includeSelectors", bothVersions, selectors, fmt.Sprintf(labelled, own, own), fmt.Sprintf(labelled, both, both)},
		{"includeSelectors reaches placement", bothVersions, selectors, pod(fmt.Sprintf(placement, own)), pod(fmt.Sprintf(placement, both))},
		{"includeSelectors reaches extra Services", onlyV2, selectors, fmt.Sprintf(extra, own), fmt.Sprintf(extra, both)},
		{"includeSelectors invents no selector", bothVersions, selectors, bare, bare},
		{"includeTemplates", bothVersions, templates, fmt.Sprintf(labelled, own, own), fmt.Sprintf(labelled, own, both)},
		{"includeTemplates invents no selector", bothVersions, templates, bare, bare},

		{"a StatefulSet's replicas", onlyV2, replicas, "statefulSet: {}", "statefulSet: {replicas: 5}"},
		{"replicas beside a StatefulSet", onlyV2, replicas, "deployment: {replicas: 1}, statefulSet: {}", "deployment: {replicas: 5}, statefulSet: {replicas: 5}"},
		{"a StatefulSet's images", onlyV2, "images: [{name: web, newTag: v2}]", statefulPod(fmt.Sprintf(images, "web:v1")), statefulPod(fmt.Sprintf(images, "web:v2"))},
		{"a CronJob's images", onlyV2, "images: [{name: web, newTag: v2}]", jobPod(fmt.Sprintf(images, "web:v1")), jobPod(fmt.Sprintf(images, "web:v2"))},
		{
			"annotations invent no template beside a StatefulSet", onlyV2, annotations,
			"deployment: {replicas: 1}, statefulSet: {template: {}}",
			"deployment: {replicas: 1}, statefulSet: {template: {metadata: {annotations: {a: b}}}}",
		},
		{"includeSelectors reaches a StatefulSet", onlyV2, selectors, fmt.Sprintf(stateful, own, own), fmt.Sprintf(stateful, both, both)},
		{"includeSelectors reaches a StatefulSet's placement", onlyV2, selectors, statefulPod(fmt.Sprintf(placement, own)), statefulPod(fmt.Sprintf(placement, both))},
		{"includeSelectors invents no selector for a StatefulSet", onlyV2, selectors, bareSet, bareSet},
		{"includeTemplates reaches a StatefulSet", onlyV2, templates, fmt.Sprintf(stateful, own, own), fmt.Sprintf(stateful, own, both)},
		{"includeTemplates invents no selector for a StatefulSet", onlyV2, templates, bareSet, bareSet},
		{"nothing is invented for a short CronJob", onlyV2, everything, shortJob, shortJob},
	} {
		for _, version := range tc.versions {
			t.Run(version+" "+tc.name, func(t *testing.T) {
				built := build(t, files{"kustomization.yaml": withComponent + tc.directive, "app.yaml": atom(version, tc.spec)})
				expectSpec(t, built["Atom"], tc.want)
			})
		}
	}
}

// A StatefulSet's claim templates cannot change, so adoption needs them just as kustomize rendered them before.
func TestEmbeddedSpecsAreTransformedAsTheirKindsAre(t *testing.T) {
	for _, kind := range []struct{ apiVersion, name, inAtom, spec string }{
		{
			"apps/v1", "StatefulSet", "statefulSet: %s",
			"selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}}, volumeClaimTemplates: [{metadata: {name: data}}]",
		},
		{"batch/v1", "CronJob", "cronJobs: [{name: a, spec: %s}]", "jobTemplate: {spec: {template: {}}}"},
		{"batch/v1", "CronJob", "cronJobs: [{name: a, spec: %s}]", "jobTemplate: {spec: {selector: {matchLabels: {app: db}}}}"},
	} {
		for _, directive := range []string{
			"commonAnnotations: {a: b}",
			"labels: [{pairs: {a: b}, includeSelectors: true}]",
			"labels: [{pairs: {a: b}, includeTemplates: true}]",
		} {
			t.Run(kind.name+" "+directive, func(t *testing.T) {
				built := build(t, files{
					"kustomization.yaml": withComponent + directive,
					"app.yaml":           atom("v2", fmt.Sprintf(kind.inAtom, "{"+kind.spec+"}")) + object(kind.apiVersion, kind.name, "db", kind.spec),
				})
				expectSpec(t, built["Atom"], fmt.Sprintf(kind.inAtom, parse[struct{ Spec json.RawMessage }](t, built[kind.name]).Spec))
			})
		}
	}
}

func TestPatchesMergeListsByKey(t *testing.T) {
	for _, tc := range []struct {
		name              string
		versions          []string
		spec, patch, want string
	}{
		{
			"containers", bothVersions,
			pod("containers: [{name: a, image: one}, {name: b}]"),
			pod("containers: [{name: a, tty: true}]"),
			pod("containers: [{name: a, image: one, tty: true}, {name: b}]"),
		},
		{
			"env", bothVersions,
			pod("initContainers: [{name: a, env: [{name: A, value: old}, {name: B}]}]"),
			pod("initContainers: [{name: a, env: [{name: A, value: new}]}]"),
			pod("initContainers: [{name: a, env: [{name: A, value: new}, {name: B}]}]"),
		},
		{
			"container ports", bothVersions,
			pod("containers: [{name: a, ports: [{containerPort: 80}, {containerPort: 90}]}]"),
			pod("containers: [{name: a, ports: [{containerPort: 80, name: http}]}]"),
			pod("containers: [{name: a, ports: [{containerPort: 80, name: http}, {containerPort: 90}]}]"),
		},
		{
			"volumes", bothVersions,
			pod("volumes: [{name: a}, {name: b}]"),
			pod("volumes: [{name: c}, {name: a, $patch: delete}]"),
			pod("volumes: [{name: c}, {name: b}]"),
		},
		{
			"Service ports", bothVersions,
			"service: {ports: [{port: 80}, {port: 90}]}",
			"service: {ports: [{port: 80, name: http}]}",
			"service: {ports: [{port: 80, name: http}, {port: 90}]}",
		},
		{
			"extra Services and their ports", onlyV2,
			"extraServices: [{name: a, spec: {ports: [{port: 80}, {port: 90}]}}, {name: b}]",
			"extraServices: [{name: a, spec: {ports: [{port: 80, name: http}]}}]",
			"extraServices: [{name: a, spec: {ports: [{port: 80, name: http}, {port: 90}]}}, {name: b}]",
		},
		{
			"a StatefulSet's containers", onlyV2,
			statefulPod("containers: [{name: a, image: one}, {name: b}]"),
			statefulPod("containers: [{name: a, tty: true}]"),
			statefulPod("containers: [{name: a, image: one, tty: true}, {name: b}]"),
		},
		{
			"a CronJob's containers", onlyV2,
			jobPod("containers: [{name: a, image: one}, {name: b}]"),
			jobPod("containers: [{name: a, tty: true}]"),
			jobPod("containers: [{name: a, image: one, tty: true}, {name: b}]"),
		},
		{
			"CronJobs, but not their commands", onlyV2,
			"cronJobs: [{name: a, schedule: '@daily', command: [old]}, {name: b}]",
			"cronJobs: [{name: a, command: [new]}]",
			"cronJobs: [{name: a, schedule: '@daily', command: [new]}, {name: b}]",
		},
		{
			"ConfigMaps and their keys", onlyV2,
			"configMaps: [{name: a, data: {A: old, B: old, C: old}}, {name: b}, {name: c}]",
			"configMaps: [{name: a, data: {A: new, C: null}}, {name: c, $patch: delete}]",
			"configMaps: [{name: a, data: {A: new, B: old}}, {name: b}]",
		},
		{
			"claims", onlyV2,
			"volumeClaims: [{name: a, spec: {accessModes: [ReadWriteOnce]}}, {name: b}]",
			"volumeClaims: [{name: a, spec: {storageClassName: fast}}]",
			"volumeClaims: [{name: a, spec: {accessModes: [ReadWriteOnce], storageClassName: fast}}, {name: b}]",
		},
		{
			"Ingresses, but not their rules", onlyV2,
			"ingresses: [{name: a, spec: {ingressClassName: edge, rules: [{host: old}]}}, {name: b}]",
			"ingresses: [{name: a, spec: {rules: [{host: new}]}}]",
			"ingresses: [{name: a, spec: {ingressClassName: edge, rules: [{host: new}]}}, {name: b}]",
		},
		{
			"HTTPRoutes, but not their parents", onlyV2,
			"httpRoutes: [{name: a, spec: {hostnames: [shop], parentRefs: [{name: old}]}}, {name: b}]",
			"httpRoutes: [{name: a, spec: {parentRefs: [{name: new}]}}]",
			"httpRoutes: [{name: a, spec: {hostnames: [shop], parentRefs: [{name: new}]}}, {name: b}]",
		},
	} {
		for _, version := range tc.versions {
			t.Run(version+" "+tc.name, func(t *testing.T) {
				built := build(t, files{
					"kustomization.yaml": withComponent + "patches: [{path: patch.yaml}]",
					"app.yaml":           atom(version, tc.spec),
					"patch.yaml":         atom(version, tc.patch),
				})
				expectSpec(t, built["Atom"], tc.want)
			})
		}
	}
}

func TestAtomsAndBuiltInKindsMergeWhereverTheComponentIsListed(t *testing.T) {
	const (
		inBase    = "components: [../gitops/kustomize]\n"
		inOverlay = "components: [gitops/kustomize]\n"
	)
	deployment := func(containers string) string {
		return object("apps/v1", "Deployment", "db", "template: {spec: {"+containers+"}}")
	}
	const before, patch, want = "containers: [{name: a}, {name: b}]", "containers: [{name: a, tty: true}]", "containers: [{name: a, tty: true}, {name: b}]"
	for _, tc := range []struct{ name, db, web, overlay string }{
		{name: "in the overlay", overlay: inOverlay},
		{name: "in the Atom's base", web: inBase},
		{name: "before any Atom is read", db: inBase},
		{name: "everywhere", db: inBase, web: inBase, overlay: inOverlay},
		{name: "after a base has patched", db: "patches: [{path: db.yaml}]", overlay: inOverlay},
	} {
		t.Run(tc.name, func(t *testing.T) {
			built := build(t, files{
				"db/kustomization.yaml":  "resources: [db.yaml]\n" + tc.db,
				"db/db.yaml":             deployment(before),
				"web/kustomization.yaml": "resources: [web.yaml]\n" + tc.web,
				"web/web.yaml":           atom("v2", pod(before)),
				"kustomization.yaml":     "resources: [db, web]\npatches: [{path: patch.yaml}]\n" + tc.overlay,
				"patch.yaml":             deployment(patch) + atom("v2", pod(patch)),
			})
			expectSpec(t, built["Deployment"], "template: {spec: {"+want+"}}")
			expectSpec(t, built["Atom"], pod(want))
		})
	}
}
