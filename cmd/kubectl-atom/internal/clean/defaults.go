package clean

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// Defaults removes the values that the API server would fill in again. Managed fields cannot
// tell them apart, since a create or a client-side apply owns the defaults too.
func Defaults(object client.Object) {
	switch object := object.(type) {
	case *appsv1.Deployment:
		deployment(&object.Spec)
	case *appsv1.StatefulSet:
		statefulSet(&object.Spec)
	case *appsv1.DaemonSet:
		daemonSet(&object.Spec)
	case *batchv1.CronJob:
		cronJob(&object.Spec)
	case *corev1.Service:
		service(&object.Spec)
	case *corev1.PersistentVolumeClaim:
		dropPointer(&object.Spec.VolumeMode, corev1.PersistentVolumeFilesystem)
	case *autoscalingv2.HorizontalPodAutoscaler:
		autoscaler(&object.Spec)
	case *gatewayv1.HTTPRoute:
		httpRoute(&object.Spec)
	}
}

func drop[T comparable](field *T, byDefault T) {
	if *field == byDefault {
		*field = *new(T)
	}
}

func dropPointer[T comparable](field **T, byDefault T) {
	if is(*field, byDefault) {
		*field = nil
	}
}

// dropEmpty is for a struct that the server makes if it is missing.
func dropEmpty[T any](field **T) {
	if equality.Semantic.DeepEqual(*field, new(T)) {
		*field = nil
	}
}

func is[T comparable](field *T, value T) bool { return field != nil && *field == value }

const revisionHistoryLimit = 10

func deployment(spec *appsv1.DeploymentSpec) {
	dropPointer(&spec.RevisionHistoryLimit, revisionHistoryLimit)
	dropPointer(&spec.ProgressDeadlineSeconds, 600)
	drop(&spec.Strategy.Type, appsv1.RollingUpdateDeploymentStrategyType)
	if rolling := spec.Strategy.RollingUpdate; rolling != nil {
		dropPointer(&rolling.MaxSurge, intstr.FromString("25%"))
		dropPointer(&rolling.MaxUnavailable, intstr.FromString("25%"))
	}
	dropEmpty(&spec.Strategy.RollingUpdate)
	Pod(&spec.Template.Spec)
}

func statefulSet(spec *appsv1.StatefulSetSpec) {
	const retain = appsv1.RetainPersistentVolumeClaimRetentionPolicyType
	dropPointer(&spec.RevisionHistoryLimit, revisionHistoryLimit)
	drop(&spec.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	// The server makes rollingUpdate only if there is no type.
	if strategy := &spec.UpdateStrategy; strategy.RollingUpdate != nil {
		dropPointer(&strategy.RollingUpdate.Partition, 0)
		dropPointer(&strategy.RollingUpdate.MaxUnavailable, intstr.FromInt32(1))
		dropEmpty(&strategy.RollingUpdate)
		drop(&strategy.Type, appsv1.RollingUpdateStatefulSetStrategyType)
	}
	if policy := spec.PersistentVolumeClaimRetentionPolicy; policy != nil {
		drop(&policy.WhenDeleted, retain)
		drop(&policy.WhenScaled, retain)
	}
	dropEmpty(&spec.PersistentVolumeClaimRetentionPolicy)
	for i := range spec.VolumeClaimTemplates {
		claim := &spec.VolumeClaimTemplates[i]
		claim.TypeMeta = metav1.TypeMeta{}
		drop(&claim.Status.Phase, corev1.ClaimPending)
		Defaults(claim)
	}
	Pod(&spec.Template.Spec)
}

func daemonSet(spec *appsv1.DaemonSetSpec) {
	dropPointer(&spec.RevisionHistoryLimit, revisionHistoryLimit)
	drop(&spec.UpdateStrategy.Type, appsv1.RollingUpdateDaemonSetStrategyType)
	if rolling := spec.UpdateStrategy.RollingUpdate; rolling != nil {
		dropPointer(&rolling.MaxSurge, intstr.FromInt32(0))
		dropPointer(&rolling.MaxUnavailable, intstr.FromInt32(1))
	}
	dropEmpty(&spec.UpdateStrategy.RollingUpdate)
	Pod(&spec.Template.Spec)
}

func cronJob(spec *batchv1.CronJobSpec) {
	drop(&spec.ConcurrencyPolicy, batchv1.AllowConcurrent)
	dropPointer(&spec.Suspend, false)
	dropPointer(&spec.SuccessfulJobsHistoryLimit, 3)
	dropPointer(&spec.FailedJobsHistoryLimit, 1)
	Pod(&spec.JobTemplate.Spec.Template.Spec)
}

func service(spec *corev1.ServiceSpec) {
	drop(&spec.Type, corev1.ServiceTypeClusterIP)
	drop(&spec.SessionAffinity, corev1.ServiceAffinityNone)
	drop(&spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	dropPointer(&spec.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	dropPointer(&spec.AllocateLoadBalancerNodePorts, true)
	dropPointer(&spec.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack)
	affinity := spec.SessionAffinityConfig
	if affinity != nil && affinity.ClientIP != nil && is(affinity.ClientIP.TimeoutSeconds, corev1.DefaultClientIPServiceAffinitySeconds) {
		spec.SessionAffinityConfig = nil
	}
	if slices.Equal(spec.ClusterIPs, []string{spec.ClusterIP}) {
		spec.ClusterIPs = nil
	}
	for i := range spec.Ports {
		port := &spec.Ports[i]
		drop(&port.Protocol, corev1.ProtocolTCP)
		drop(&port.TargetPort, intstr.FromInt32(port.Port))
	}
}

func autoscaler(spec *autoscalingv2.HorizontalPodAutoscalerSpec) {
	dropPointer(&spec.MinReplicas, 1)
	if equality.Semantic.DeepEqual(spec.Metrics, render.Metrics(&v2.Autoscaling{})) {
		spec.Metrics = nil
	}
	if spec.Behavior == nil {
		return
	}
	all := autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PercentScalingPolicy, Value: 100, PeriodSeconds: 15}
	if up := spec.Behavior.ScaleUp; up != nil {
		dropPointer(&up.StabilizationWindowSeconds, 0)
	}
	scalingRules(&spec.Behavior.ScaleUp, autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PodsScalingPolicy, Value: 4, PeriodSeconds: 15}, all)
	scalingRules(&spec.Behavior.ScaleDown, all)
}

func scalingRules(field **autoscalingv2.HPAScalingRules, policies ...autoscalingv2.HPAScalingPolicy) {
	if rules := *field; rules != nil {
		dropPointer(&rules.SelectPolicy, autoscalingv2.MaxChangePolicySelect)
		if slices.Equal(rules.Policies, policies) {
			rules.Policies = nil
		}
	}
	dropEmpty(field)
}

func httpRoute(spec *gatewayv1.HTTPRouteSpec) {
	for i := range spec.ParentRefs {
		dropPointer(&spec.ParentRefs[i].Group, gatewayv1.GroupName)
		dropPointer(&spec.ParentRefs[i].Kind, "Gateway")
	}
	for i := range spec.Rules {
		rule := &spec.Rules[i]
		for j := range rule.BackendRefs {
			backend := &rule.BackendRefs[j]
			dropPointer(&backend.Group, "")
			dropPointer(&backend.Kind, "Service")
			dropPointer(&backend.Weight, 1)
		}
		for j := range rule.Matches {
			routeMatch(&rule.Matches[j])
		}
		if equality.Semantic.DeepEqual(rule.Matches, []gatewayv1.HTTPRouteMatch{{}}) {
			rule.Matches = nil
		}
	}
}

func routeMatch(match *gatewayv1.HTTPRouteMatch) {
	if path := match.Path; path != nil {
		dropPointer(&path.Type, gatewayv1.PathMatchPathPrefix)
		if path.Type == nil {
			dropPointer(&path.Value, "/")
		}
	}
	dropEmpty(&match.Path)
	for i := range match.Headers {
		dropPointer(&match.Headers[i].Type, gatewayv1.HeaderMatchExact)
	}
	for i := range match.QueryParams {
		dropPointer(&match.QueryParams[i].Type, gatewayv1.QueryParamMatchExact)
	}
}
