package render_test

import (
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// rendered returns the first child of a type, of an Atom named "web" with the given spec.
func rendered[T *appsv1.Deployment | *batchv1.CronJob | *networkingv1.Ingress](g Gomega, spec string) T {
	atom := &v2.Atom{}
	atom.Name = "web"
	g.Expect(yaml.UnmarshalStrict([]byte("{"+spec+"}"), &atom.Spec)).To(Succeed())
	var found []T
	for _, c := range render.Children(atom, nil) {
		if object, ok := c.Object.(T); ok {
			found = append(found, object)
		}
	}
	g.Expect(found).NotTo(BeEmpty())
	return found[0]
}

// A copy's name is in the pod template, so a release that changed it would restart the pods.
func TestEveryReferenceToConfigNamesItsCopy(t *testing.T) {
	g := NewWithT(t)
	pod := func(name string) string {
		return `{initContainers: [{name: a, resources: {}, env: [{name: A, valueFrom: {configMapKeyRef: {name: ` + name + `, key: a}}}]}],
  containers: [{name: b, resources: {}, envFrom: [{configMapRef: {name: ` + name + `}}, {configMapRef: {name: other}}, {secretRef: {name: settings}}]}],
  volumes: [{name: c, configMap: {name: ` + name + `}}, {name: d, projected: {sources: [{configMap: {name: ` + name + `}}]}}]}`
	}
	deployment := rendered[*appsv1.Deployment](g, "configMaps: [{name: settings, data: {a: b}, binaryData: {c: ZA==}}], deployment: {template: {spec: "+pod("settings")+"}}")
	g.Expect(yaml.Marshal(deployment.Spec.Template.Spec)).To(MatchYAML(pod("settings-508a425ca4")))
}

func TestAShortCronJobRunsToItsEndInTheAppsTemplate(t *testing.T) {
	g := NewWithT(t)
	cronJob := rendered[*batchv1.CronJob](g, `serviceAccount: {}, cronJobs: [{name: report, command: [./report], podLabels: {c: d}, podAnnotations: {e: f}}], statefulSet: {
  volumeClaimTemplates: [{metadata: {name: own}}],
  template: {metadata: {labels: {app: web}, annotations: {a: b, kubectl.kubernetes.io/default-container: app}}, spec: {
    affinity: {podAntiAffinity: {}}, readinessGates: [{conditionType: a}], volumes: [{name: shared}],
    initContainers: [{name: proxy, restartPolicy: Always, ports: [{name: a, containerPort: 1, hostPort: 1}], startupProbe: {tcpSocket: {port: a}}}],
    containers: [{name: logger}, {name: app, image: app, args: [serve], env: [{name: A}], ports: [{containerPort: 80}],
      livenessProbe: {}, readinessProbe: {}, startupProbe: {}, lifecycle: {}, volumeMounts: [{name: own, mountPath: /a}, {name: shared, mountPath: /b}]}]}}}`)
	g.Expect(yaml.Marshal(cronJob.Spec.JobTemplate.Spec.Template)).To(MatchYAML(`{
  metadata: {labels: {apps.atom/cronjob: report, c: d}, annotations: {a: b, e: f}},
  spec: {restartPolicy: Never, serviceAccount: web, serviceAccountName: web, affinity: {}, volumes: [{name: shared}],
    initContainers: [{name: proxy, resources: {}, restartPolicy: Always, ports: [{name: a, containerPort: 1}], startupProbe: {tcpSocket: {port: a}}}],
    containers: [{name: app, image: app, resources: {}, command: [./report], env: [{name: A}], volumeMounts: [{name: shared, mountPath: /b}]}]}}`))
}

func TestAJobPrefersTheNodeThatHasTheAppsVolume(t *testing.T) {
	g := NewWithT(t)
	cronJob := rendered[*batchv1.CronJob](g, `cronJobs: [{name: a}], volumeClaims: [{name: data, spec: {accessModes: [ReadWriteOnce]}}],
  deployment: {template: {spec: {volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]}}}`)
	g.Expect(yaml.Marshal(cronJob.Spec.JobTemplate.Spec.Template.Spec.Affinity)).To(MatchYAML(`{podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [
  {weight: 100, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {apps.atom/name: web}}}}]}}`))
}

func TestASelectorOfExclusionsAloneMissesAJobsPods(t *testing.T) {
	for expression, value := range map[string]string{"operator: NotIn, values: [back]": "back", "operator: DoesNotExist": ""} {
		g := NewWithT(t)
		cronJob := rendered[*batchv1.CronJob](g, "cronJobs: [{name: a}], deployment: {selector: {matchExpressions: [{key: tier, "+expression+"}]}}")
		g.Expect(cronJob.Spec.JobTemplate.Spec.Template.Labels).To(HaveKeyWithValue("tier", value))
	}
}

func TestPodsRunUnderTheAtomsAccountUnlessTheyNameAnother(t *testing.T) {
	for pod, want := range map[string]string{"hostname: a": "own", "serviceAccountName: other": "other", "serviceAccount: other": "other"} {
		g := NewWithT(t)
		spec := "serviceAccount: {name: own}, deployment: {template: {spec: {" + pod + "}}}, " +
			"cronJobs: [{name: a, spec: {jobTemplate: {spec: {template: {spec: {" + pod + "}}}}}}]"
		g.Expect(rendered[*appsv1.Deployment](g, spec).Spec.Template.Spec.ServiceAccountName).To(Equal(want))
		g.Expect(rendered[*batchv1.CronJob](g, spec).Spec.JobTemplate.Spec.Template.Spec.ServiceAccountName).To(Equal(want))
	}
}

func TestURLOfAWholeIngress(t *testing.T) {
	for spec, want := range map[string]string{
		"rules: [{host: '*.a.com'}, {host: b.com, http: {paths: [{path: /b}]}}], tls: [{hosts: ['*.a.com']}]": "http://b.com/b",
		"rules: [{host: b.a.com}], tls: [{hosts: ['*.a.com']}]":                                               "https://b.a.com/",
		"defaultBackend: {}": "",
	} {
		g := NewWithT(t)
		g.Expect(render.URLOf(rendered[*networkingv1.Ingress](g, "ingresses: [{name: a, spec: {"+spec+"}}]"))).To(Equal(want))
	}
}
