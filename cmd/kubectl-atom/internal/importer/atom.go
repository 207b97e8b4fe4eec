package importer

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/manifest"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

var errHasOne = errors.New("the Atom has one of that kind already")

// builder puts objects into an Atom, each in the shortest form that says the same.
type builder struct {
	*v2.Atom
	// selector and template are the workload's, in the Atom. They are nil if there is none.
	selector *metav1.LabelSelector
	template *corev1.PodTemplateSpec
}

// newAtom needs the workload first, and the routes after the Services.
func newAtom(name, namespace string, objects []client.Object) (*v2.Atom, error) {
	b := builder{Atom: &v2.Atom{ObjectMeta: metav1.ObjectMeta{
		Name: name, Namespace: namespace, Labels: commonLabels(objects), Annotations: map[string]string{v2.AdoptAnnotation: "true"},
	}}}
	b.SetGroupVersionKind(v2.GroupVersion.WithKind("Atom"))
	isMain := func(object client.Object) bool { return manifest.NameOf(object) == "Service/"+name }
	if i := slices.IndexFunc(objects, isMain); i > 0 {
		objects = slices.Concat(objects[:1], objects[i:i+1], objects[1:i], objects[i+1:])
	}
	for _, object := range objects {
		// The Atom is edited below, and the object is what it is compared with.
		copied, _ := object.DeepCopyObject().(client.Object)
		if err := b.add(copied); err != nil {
			return nil, err
		}
	}
	return b.Atom, nil
}

// commonLabels returns those that all the objects have, and could inherit.
func commonLabels(objects []client.Object) map[string]string {
	common := maps.Clone(objects[0].GetLabels())
	maps.DeleteFunc(common, func(key, value string) bool {
		return render.IsTrackingKey(key) || slices.ContainsFunc(objects, func(object client.Object) bool {
			other, has := object.GetLabels()[key]
			return !has || other != value
		})
	})
	return common
}

// listed returns the metadata of a child that is an item of a list.
func (b *builder) listed(object metav1.Object) v2.ChildMetadata {
	own := maps.Clone(object.GetLabels())
	maps.DeleteFunc(own, func(key, _ string) bool { return metav1.HasLabel(b.ObjectMeta, key) })
	return v2.ChildMetadata{Name: object.GetName(), Labels: own, Annotations: object.GetAnnotations()}
}

// named returns that of a child that is named after the Atom by default.
func (b *builder) named(object metav1.Object) v2.ChildMetadata {
	metadata := b.listed(object)
	metadata.Name = unless(metadata.Name, b.Name)
	return metadata
}

// optional is named, for a field that can be left out.
func (b *builder) optional(object metav1.Object) *v2.ChildMetadata {
	if metadata := b.named(object); metadata.Name != "" || len(metadata.Labels)+len(metadata.Annotations) > 0 {
		return &metadata
	}
	return nil
}

func unless[T comparable](value, byDefault T) (zero T) {
	if value == byDefault {
		return zero
	}
	return value
}

// set fills a field of which an Atom has only one.
func set[T any](field **T, value *T) error {
	if *field != nil {
		return errHasOne
	}
	*field = value
	return nil
}

// prefer makes an edit only if the Atom then renders the object as it is.
func (b *builder) prefer(object client.Object, edit func(*v2.AtomSpec)) bool {
	short := *b.Atom
	if edit(&short.Spec); differences(&short, []client.Object{object})[0] != "" {
		return false
	}
	edit(&b.Spec)
	return true
}

func (b *builder) add(object client.Object) error {
	spec := &b.Spec
	switch o := object.(type) {
	case *appsv1.Deployment:
		spec.Deployment, spec.DeploymentMetadata = o.Spec, b.optional(o)
		b.useWorkload(&spec.Deployment.Selector, &spec.Deployment.Template)
	case *appsv1.StatefulSet:
		spec.StatefulSet, spec.StatefulSetMetadata = &v2.StatefulSetSpec{StatefulSetSpec: o.Spec}, b.optional(o)
		b.useWorkload(&spec.StatefulSet.Selector, &spec.StatefulSet.Template)
	case *batchv1.CronJob:
		// The short form gives the pods labels of its own, and so never says the same.
		spec.CronJobs = append(spec.CronJobs, v2.CronJob{ChildMetadata: b.listed(o), Spec: &v2.CronJobSpec{CronJobSpec: o.Spec}})
	case *corev1.ConfigMap:
		spec.ConfigMaps = append(spec.ConfigMaps, v2.ConfigMap{ChildMetadata: b.listed(o), Data: o.Data, BinaryData: o.BinaryData, Immutable: o.Immutable})
	case *corev1.PersistentVolumeClaim:
		spec.VolumeClaims = append(spec.VolumeClaims, v2.VolumeClaim{ChildMetadata: b.listed(o), Spec: o.Spec})
	case *corev1.Service:
		b.addService(o)
	case *networkingv1.Ingress:
		b.addIngress(o)
	case *gatewayv1.HTTPRoute:
		b.addHTTPRoute(o)
	case *corev1.ServiceAccount:
		return b.addAccount(o)
	case *autoscalingv2.HorizontalPodAutoscaler:
		return b.addAutoscaler(o)
	case *policyv1.PodDisruptionBudget:
		return b.addBudget(o)
	case *monitoringv1.PodMonitor:
		return b.addMonitor(o)
	}
	return nil
}

// useWorkload leaves out a selector that is just the template's labels.
func (b *builder) useWorkload(selector **metav1.LabelSelector, template *corev1.PodTemplateSpec) {
	b.selector, b.template = *selector, template
	if equality.Semantic.DeepEqual(b.selector, &metav1.LabelSelector{MatchLabels: template.Labels}) {
		*selector = nil
	}
}

func (b *builder) addAccount(account *corev1.ServiceAccount) error {
	if b.template != nil {
		pod := &b.template.Spec
		pod.ServiceAccountName, pod.DeprecatedServiceAccount = unless(pod.ServiceAccountName, account.Name), unless(pod.DeprecatedServiceAccount, account.Name)
	}
	return set(&b.Spec.ServiceAccount, &v2.ServiceAccount{
		ChildMetadata: b.named(account), AutomountServiceAccountToken: account.AutomountServiceAccountToken,
		ImagePullSecrets: account.ImagePullSecrets, Secrets: account.Secrets,
	})
}

func (b *builder) addAutoscaler(scaler *autoscalingv2.HorizontalPodAutoscaler) error {
	spec := &scaler.Spec
	scaling := &v2.Autoscaling{ChildMetadata: b.named(scaler), MinReplicas: spec.MinReplicas, MaxReplicas: spec.MaxReplicas, Metrics: spec.Metrics, Behavior: spec.Behavior}
	// The two targets are rendered last, memory after CPU.
	takeLast := func(name corev1.ResourceName) *int32 {
		last := len(scaling.Metrics) - 1
		if last < 0 {
			return nil
		}
		metric := ptr.Deref(scaling.Metrics[last].Resource, autoscalingv2.ResourceMetricSource{})
		if metric.Name != name || metric.Target.Type != autoscalingv2.UtilizationMetricType {
			return nil
		}
		scaling.Metrics = scaling.Metrics[:last]
		return metric.Target.AverageUtilization
	}
	scaling.TargetMemoryUtilizationPercentage = takeLast(corev1.ResourceMemory)
	scaling.TargetCPUUtilizationPercentage = takeLast(corev1.ResourceCPU)
	if replicasIn(&b.Spec) != nil {
		return errors.New("its workload is scaled to zero, and an Atom would start it")
	}
	return set(&b.Spec.Autoscaling, scaling)
}

func replicasIn(spec *v2.AtomSpec) *int32 {
	return cmp.Or(spec.Deployment.Replicas, ptr.Deref(spec.StatefulSet, v2.StatefulSetSpec{}).Replicas)
}

func (b *builder) addBudget(budget *policyv1.PodDisruptionBudget) error {
	spec := budget.Spec
	if ptr.Equal(spec.MaxUnavailable, new(intstr.FromInt32(1))) {
		spec.MaxUnavailable = nil
	}
	return set(&b.Spec.DisruptionBudget, &v2.DisruptionBudget{
		ChildMetadata: b.optional(budget), MinAvailable: spec.MinAvailable, MaxUnavailable: spec.MaxUnavailable, UnhealthyPodEvictionPolicy: spec.UnhealthyPodEvictionPolicy,
	})
}

func (b *builder) addMonitor(monitor *monitoringv1.PodMonitor) error {
	if len(monitor.Spec.PodMetricsEndpoints) != 1 {
		return errors.New("an Atom's monitor has just one endpoint")
	}
	endpoint := monitor.Spec.PodMetricsEndpoints[0]
	port := intstr.FromInt32(ptr.Deref(endpoint.PortNumber, 0))
	if endpoint.Port != nil {
		port = intstr.FromString(*endpoint.Port)
	}
	return set(&b.Spec.Monitor, &v2.Monitor{
		ChildMetadata: b.named(monitor), Port: port, Path: endpoint.Path, Interval: string(endpoint.Interval), ScrapeTimeout: string(endpoint.ScrapeTimeout),
	})
}
