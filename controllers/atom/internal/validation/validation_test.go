package validation_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/validation"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// atomWith returns an Atom with the given fields of the spec, in YAML's flow style.
func atomWith(g Gomega, fields string) *v2.Atom {
	atom := &v2.Atom{}
	atom.Name = "web"
	g.Expect(yaml.UnmarshalStrict([]byte("{"+fields+"}"), &atom.Spec)).To(Succeed())
	return atom
}

func paths(errs field.ErrorList) string {
	var paths []string
	for _, err := range errs {
		paths = append(paths, err.Field)
	}
	return strings.Join(paths, " ")
}

const template = "template: {spec: {containers: [{name: app}]}}"

func TestSpec(t *testing.T) {
	const service = "service: {ports: [{name: http, port: 80}]}, "
	for _, test := range []struct{ fields, want string }{
		{"autoscaling: {minReplicas: 2, maxReplicas: 2}", ""},
		{"autoscaling: {minReplicas: 3, maxReplicas: 2}", "spec.autoscaling.minReplicas"},
		{"autoscaling: {targetMemoryUtilizationPercentage: 0}", "spec.autoscaling.targetMemoryUtilizationPercentage"},
		{"extraServices: [{name: a}, {name: b}, {name: a}]", "spec.extraServices[2].name"},
		{"extraServices: [{name: a, labels: {apps.atom/name: b}}]", "spec.extraServices[0].labels[apps.atom/name]"},
		{"extraServices: [" + strings.Repeat("{name: a}, ", 17) + "]", "spec.extraServices"},
		{"service: {}, route: {path: api}", "spec.service.ports spec.route.path"},
		{service + "route: {port: http, path: /api, hosts: ['*.example.com']}", ""},
		{service + "route: {port: 81}", "spec.route.port"},
		{service + "route: {hosts: [example.com, 'example.com:80']}", "spec.route.hosts[1]"},
		{service + "route: {gateway: {}, tlsSecretName: tls}", "spec.route.gateway.name spec.route.tlsSecretName"},
		{"extraServices: [{name: a, spec: {ports: [{port: 80}]}}], route: {service: web-a}", ""},
		{service + "route: {service: other}", "spec.route.service"},
		{service + "route: {}, ingresses: [{name: web, spec: {}}]", "spec.ingresses[0].name"},
		{service + "extraServices: [{name: web, exactName: true}]", "spec.extraServices[0].name"},
		{"extraServices: [{name: a, noSelector: true, spec: {selector: {a: b}}}]", "spec.extraServices[0].noSelector"},
		{service + "ingresses: [{name: a, spec: {defaultBackend: {service: {name: web, port: {name: http}}}}}]", ""},
		{service + "ingresses: [{name: a, spec: {defaultBackend: {service: {name: web, port: {number: 81}}}}}]", "spec.ingresses[0].spec.defaultBackend"},
		{service + "ingresses: [{name: a, spec: {rules: [{http: {paths: [{backend: {resource: {name: web}}}]}}]}}]", "spec.ingresses[0].spec.rules[0].http.paths[0].backend"},
		{service + "httpRoutes: [{name: a, spec: {rules: [{backendRefs: [{name: web, port: 80}]}]}}]", ""},
		{service + "httpRoutes: [{name: a, spec: {rules: [{backendRefs: [{name: web, port: 80, namespace: b}]}]}}]", "spec.httpRoutes[0].spec.rules[0].backendRefs[0]"},
		{service + "httpRoutes: [{name: a, spec: {rules: [{backendRefs: [{name: web, port: 80, kind: Bucket}]}]}}]", "spec.httpRoutes[0].spec.rules[0].backendRefs[0]"},
		{
			service + "httpRoutes: [{name: a, spec: {rules: [{filters: [{requestMirror: {backendRef: {name: b, port: 80}}}]}]}}]",
			"spec.httpRoutes[0].spec.rules[0].filters[0].requestMirror.backendRef",
		},
		{"httpRoutes: [{name: a, spec: {hostname: a}}]", "spec.httpRoutes[0].spec.hostname"},
		{"configMaps: [{name: a/b}, {}], serviceAccount: {name: A}", "spec.serviceAccount.name spec.configMaps[0].name spec.configMaps[1].name"},
		{"volumeClaims: [{name: a}, {name: a}]", "spec.volumeClaims[1].name"},
		{"cronJobs: [" + strings.Repeat("{name: a}, ", 33) + "]", "spec.cronJobs"},
		{"cronJobs: [{name: a}, {name: b, schedule: x}]", "spec.cronJobs[0].schedule spec.cronJobs[1].command"},
		{"cronJobs: [{name: a, schedule: x, args: [b], container: other}, {name: b, schedule: x, spec: {}}]", "spec.cronJobs[0].container spec.cronJobs[1].spec"},
		{"cronJobs: [{name: a, schedule: x, args: [b], podLabels: {identity: cloud}}]", ""},
		{"service: {selector: {a: b}}, cronJobs: [{name: a, schedule: x, args: [b], podLabels: {a: b}}]", "spec.cronJobs[0].podLabels"},
		{"cronJobs: [{name: a, schedule: x, args: [b], podLabels: {apps.atom/name: web}}]", "spec.cronJobs[0].podLabels"},
		{"serviceAccount: {name: default}", "spec.serviceAccount.name"},
		{"monitor: {port: ''}", "spec.monitor.port"},
		{"headlessService: {}", "spec.headlessService"},
		{"statefulSet: {" + template + "}", "spec.deployment"},
	} {
		t.Run(test.fields, func(t *testing.T) {
			g := NewWithT(t)
			atom := atomWith(g, "deployment: {"+template+"}, "+test.fields)
			g.Expect(paths(validation.Spec(atom, render.Children(atom, nil)))).To(Equal(test.want))
		})
	}
}

func TestAnAtomRunsSomething(t *testing.T) {
	for _, test := range []struct{ fields, want string }{
		{"service: {}", "spec.deployment.template.spec.containers"},
		{"deployment: {replicas: 1}", "spec.deployment.template.spec.containers"},
		{"statefulSet: {" + template + "}, deployment: {replicas: 1}", ""},
		{"statefulSet: {}", "spec.statefulSet.template.spec.containers"},
		{"statefulSet: {minReadySeconds: 5, progressDeadlineSeconds: 5, " + template + "}", "spec.statefulSet.progressDeadlineSeconds"},
		{"statefulSet: {serviceName: a, " + template + "}, headlessService: {name: b}", "spec.headlessService.name"},
		{
			"statefulSet: {persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}, volumeClaimTemplates: [{metadata: {name: data}}], " + template + "}, " +
				"volumeClaims: [{name: data-web-backup}, {name: data-web-0}]", "spec.volumeClaims[1].name",
		},
		{"cronJobs: [{name: a, spec: {}}]", ""},
		{"cronJobs: [{name: a, schedule: x, command: [b]}]", "spec.cronJobs[0].spec"},
		{"cronJobs: [{name: a, spec: {}}], disruptionBudget: {}, monitor: {port: 80}", "spec.disruptionBudget spec.monitor"},
	} {
		g := NewWithT(t)
		atom := atomWith(g, test.fields)
		g.Expect(paths(validation.Spec(atom, render.Children(atom, nil)))).To(Equal(test.want), test.fields)
	}
}

func TestUpdate(t *testing.T) {
	const deployment, statefulSet, jobs = "deployment: {" + template + "}", "statefulSet: {" + template + "}", "cronJobs: [{name: a, spec: {}}]"
	claim := func(size, more string) string {
		return deployment + ", volumeClaims: [{name: a, spec: {resources: {requests: {storage: " + size + "}}, " + more + "}}]"
	}
	for _, test := range []struct{ before, after, want string }{
		{deployment, statefulSet, "spec.deployment"},
		{statefulSet, deployment, "spec.statefulSet"},
		{statefulSet, jobs, "spec.statefulSet"},
		{jobs, statefulSet, ""},
		{deployment, deployment + ", deploymentMetadata: {name: other}", "spec.deploymentMetadata.name"},
		{deployment, deployment + ", deploymentMetadata: {name: web}", ""},
		{claim("1Gi", ""), claim("2Gi", ""), ""},
		{claim("1Gi", ""), claim("1024Mi", ""), ""},
		{claim("2Gi", ""), claim("1Gi", ""), "spec.volumeClaims[0].spec.resources.requests.storage"},
		{claim("1Gi", "storageClassName: a"), claim("2Gi", ""), "spec.volumeClaims[0].spec.storageClassName"},
		{claim("1Gi", ""), deployment, ""},
	} {
		g := NewWithT(t)
		old := atomWith(g, test.before)
		old.UID = "stored"
		atom := atomWith(g, test.after)
		errs := append(validation.SameWorkload(atom, old), validation.ClaimChanges(atom, old.Spec.VolumeClaims, nil)...)
		g.Expect(paths(errs)).To(Equal(test.want), "%s to %s", test.before, test.after)
	}
}

func TestWarningsAboutVolumes(t *testing.T) {
	const mounts = "template: {spec: {containers: [{name: app}], volumes: [{name: a, persistentVolumeClaim: {claimName: a}}]}}"
	for _, test := range []struct{ workload, mode, want string }{
		{"deployment: {" + mounts + "}", "ReadWriteOnce", "surge"},
		{"deployment: {" + mounts + "}", "ReadWriteMany", ""},
		{"deployment: {" + template + "}", "ReadWriteOnce", ""},
		{"deployment: {strategy: {type: Recreate}, " + mounts + "}", "ReadWriteOnce", ""},
		{"deployment: {strategy: {rollingUpdate: {maxSurge: 0%}}, " + mounts + "}", "ReadWriteOnce", ""},
		{"statefulSet: {" + mounts + "}", "ReadWriteOnce", ""},
		{"statefulSet: {replicas: 2, " + mounts + "}", "ReadWriteOncePod", "several replicas"},
		{"statefulSet: {" + mounts + "}, autoscaling: {maxReplicas: 2, metrics: [{type: Pods}]}", "ReadWriteOnce", "several replicas"},
		{"statefulSet: {" + mounts + "}, cronJobs: [{name: a}]", "ReadWriteOncePod", "a CronJob in the short form"},
		{"statefulSet: {volumeClaimTemplates: [{metadata: {name: own}}]}, cronJobs: [{name: a}]", "ReadWriteOnce", "without the volume own"},
		{"statefulSet: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}, " + template + "}", "ReadWriteOnce", "deleted with the StatefulSet"},
	} {
		g := NewWithT(t)
		warnings := validation.Warnings(atomWith(g, test.workload+", volumeClaims: [{name: a, spec: {accessModes: ["+test.mode+"]}}]"), defaultRequests())
		if test.want == "" {
			g.Expect(warnings).To(BeEmpty(), test.workload)
		} else {
			g.Expect(warnings).To(ConsistOf(ContainSubstring(test.want)), test.workload)
		}
	}
}

func TestReplicaLimit(t *testing.T) {
	const limit = 10
	for name, test := range map[string]struct{ old, fields, refused string }{
		"at the limit":               {"", "deployment: {replicas: 10}", ""},
		"over it":                    {"", "deployment: {replicas: 11}", "spec.deployment.replicas"},
		"staying over it":            {"deployment: {replicas: 12}", "deployment: {replicas: 12}", ""},
		"growing over it":            {"deployment: {replicas: 12}", "deployment: {replicas: 13}", "spec.deployment.replicas"},
		"an autoscaler over it":      {"", "autoscaling: {maxReplicas: 11}", "spec.autoscaling.maxReplicas"},
		"an autoscaler that shrinks": {"autoscaling: {maxReplicas: 20}", "autoscaling: {maxReplicas: 15}", ""},
		"an autoscaler taking over":  {"deployment: {replicas: 12}", "autoscaling: {maxReplicas: 12}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			err := validation.ReplicaLimitOf(nil, limit).Check(atomWith(g, test.fields), atomWith(g, test.old), nil)
			if test.refused == "" {
				g.Expect(err).NotTo(HaveOccurred())
			} else {
				g.Expect(err).To(MatchError(HavePrefix(test.refused + ": ")))
			}
		})
	}
}

func TestANamespacesReplicaLimit(t *testing.T) {
	for text, want := range map[string]int32{
		"50": 50, "1": 1, "60\n": 60, "2147483647": 2147483647,
		"": 10, "0": 10, "-1": 10, "1.5": 10, "many": 10, "2147483648": 10,
	} {
		g, limit := NewWithT(t), validation.ReplicaLimitOf(map[string]string{v2.MaxReplicasAnnotation: text}, 10)
		g.Expect(limit.Max).To(Equal(want), text)
		if want == 10 {
			g.Expect(limit.Warnings).To(ConsistOf(ContainSubstring("is ignored: %q", text)))
		} else {
			g.Expect(limit.Warnings).To(BeEmpty(), text)
		}
	}
}

func TestAnnotationSize(t *testing.T) {
	ofKiB := func(size int) validation.Annotations {
		return validation.Annotations{V1: map[string]string{"a": strings.Repeat("x", size<<10-1)}}
	}
	for name, test := range map[string]struct {
		old, size int
		want      string
	}{
		"at the limit":      {1, 248, ""},
		"over it":           {1, 249, "metadata.annotations"},
		"shrinking over it": {250, 249, ""},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(paths(validation.AnnotationSize(&v2.AtomSpec{}, ofKiB(test.size), ofKiB(test.old)))).To(Equal(test.want))
		})
	}
}

func TestWarnings(t *testing.T) {
	const scaled = "autoscaling: {maxReplicas: 2}, "
	pod := func(fields string) string { return "deployment: {template: {spec: {" + fields + "}}}" }
	for _, test := range []struct{ fields, want string }{
		{"serviceMetadata: {}", "spec.serviceMetadata: has no effect without spec.service"},
		{"extraServices: [{name: a, spec: {ports: [{targetPort: http}]}}]", `spec.extraServices[0].spec.ports[0].targetPort: no container has a port named "http"`},
		{"service: {ports: [{targetPort: http}]}, " + pod("initContainers: [{restartPolicy: Always, ports: [{name: http}]}]"), ""},
		{scaled + "deployment: {replicas: 2}", "spec.deployment.replicas: has no effect while spec.autoscaling is set"},
		{scaled + pod("initContainers: [{name: setup}]"), ""},
		{scaled + pod("initContainers: [{name: proxy, restartPolicy: Always}]"), `spec.autoscaling: container "proxy" requests no cpu, so its utilization cannot be measured`},
		{scaled + pod("containers: [{name: app}], resources: {requests: {cpu: 1}}"), ""},
		{"deployment: {replicas: 3}, disruptionBudget: {minAvailable: 66%}", ""},
		{"deployment: {replicas: 3}, disruptionBudget: {minAvailable: 67%}", "spec.disruptionBudget.minAvailable: lets none of 3 pods be evicted, which blocks every drain"},
		{"deployment: {replicas: 0}, disruptionBudget: {maxUnavailable: 0}", ""},
	} {
		t.Run(test.fields, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(strings.Join(validation.Warnings(atomWith(g, test.fields), defaultRequests()), "\n")).To(Equal(test.want))
		})
	}
}

func defaultRequests(names ...corev1.ResourceName) func() corev1.ResourceList {
	requests := corev1.ResourceList{}
	for _, name := range names {
		requests[name] = resource.MustParse("1")
	}
	return func() corev1.ResourceList { return requests }
}
