package v2

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Atom runs a whole app: a Deployment or a StatefulSet, with its Services, routes, config, claims, CronJobs and more.
//
// +kubebuilder:storageversion
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=at
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.deployment.replicas,statuspath=.status.workflow.replicas,selectorpath=.status.selector
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.summary.ready`
// +kubebuilder:printcolumn:name=Image,type=string,JSONPath=`.status.summary.image`
// +kubebuilder:printcolumn:name=Service,type=string,JSONPath=`.status.summary.service`
// +kubebuilder:printcolumn:name=Ports,type=string,JSONPath=`.status.summary.ports`
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.status.summary.status`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Selector,type=string,JSONPath=`.status.selector`,priority=1
// +kubebuilder:printcolumn:name=URL,type=string,JSONPath=`.status.url`,priority=1
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type Atom struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the app to run.
	// +required
	Spec AtomSpec `json:"spec,omitzero"`

	// Status is what is running and, when that is not what the spec asks for, why.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status AtomStatus `json:"status,omitzero"`
}

// AtomList is a list of Atoms.
//
// +kubebuilder:object:root=true
type AtomList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Atom `json:"items"`
}

// AtomSpec is the app to run. It needs a deployment, a statefulSet or cronJobs.
type AtomSpec struct {
	// Deployment is any Deployment's spec; see `kubectl explain deployment.spec`.
	// Missing template labels come from the selector. A missing selector comes
	// from the template's labels, or else from the Atom's name. Without replicas,
	// whoever scales the Deployment is left alone. Beside statefulSet it holds only
	// replicas, which is where `kubectl scale` reads and writes their number.
	// +optional
	Deployment appsv1.DeploymentSpec `json:"deployment,omitzero"`

	// StatefulSet, in place of deployment, is any StatefulSet's spec; see `kubectl explain
	// statefulset.spec`. Its labels, selector and replicas are treated as a Deployment's are.
	// It also takes progressDeadlineSeconds, whose default is 600.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	StatefulSet *StatefulSetSpec `json:"statefulSet,omitempty"`

	// Service is any Service's spec; see `kubectl explain service.spec`. A missing
	// selector comes from the workload's. Removing this field deletes the Service.
	// +optional
	Service *corev1.ServiceSpec `json:"service,omitempty"`

	// HeadlessService makes the Service that gives a StatefulSet's pods their DNS names.
	// It is named statefulSet.serviceName or, without that, after the Atom with "-headless".
	// +optional
	HeadlessService *HeadlessService `json:"headlessService,omitempty"`

	// DeploymentMetadata holds the name, labels and annotations of the Deployment itself,
	// not of its pods. The name cannot change.
	// +optional
	DeploymentMetadata *ChildMetadata `json:"deploymentMetadata,omitempty"`

	// StatefulSetMetadata is the same for the StatefulSet.
	// +optional
	StatefulSetMetadata *ChildMetadata `json:"statefulSetMetadata,omitempty"`

	// ServiceMetadata holds the name, labels and annotations of the Service, such as a
	// load balancer's settings.
	// +optional
	ServiceMetadata *ChildMetadata `json:"serviceMetadata,omitempty"`

	// Upgradeable has the operator guard the app's upgrades. When a rollout passes its
	// progress deadline, it puts back the last pod template that was fully available.
	// +optional
	Upgradeable bool `json:"upgradeable,omitempty"`

	// Rollout has each new revision prove itself: in a Job that runs before it, and as a canary.
	// +optional
	Rollout *Rollout `json:"rollout,omitempty"`

	// ReloadOnChange rolls the pods when the content of a ConfigMap or Secret that they use changes.
	// +optional
	ReloadOnChange bool `json:"reloadOnChange,omitempty"`

	// Autoscaling leaves the number of pods to a HorizontalPodAutoscaler.
	// +optional
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`

	// DisruptionBudget limits how many pods a drain may evict at once. Empty, it allows one.
	// +optional
	DisruptionBudget *DisruptionBudget `json:"disruptionBudget,omitempty"`

	// ExtraServices are up to 16 further Services for the same pods.
	// +optional
	// +listType=map
	// +listMapKey=name
	ExtraServices []ExtraService `json:"extraServices,omitempty"`

	// Route leads HTTP requests to one of the Atom's Services through an Ingress or an HTTPRoute.
	// Setting it needs the right to create that kind.
	// +optional
	Route *Route `json:"route,omitempty"`

	// Ingresses are up to 16 routes that need more than route can say. Setting one needs the right to create Ingresses.
	// +optional
	// +listType=map
	// +listMapKey=name
	Ingresses []Ingress `json:"ingresses,omitempty"`

	// HTTPRoutes are the same for the Gateway API. Setting one needs the right to create HTTPRoutes.
	// +optional
	// +listType=map
	// +listMapKey=name
	HTTPRoutes []HTTPRoute `json:"httpRoutes,omitempty"`

	// ServiceAccount makes an account, under which the pods run unless their template names
	// another. Setting it needs the right to create ServiceAccounts.
	// +optional
	ServiceAccount *ServiceAccount `json:"serviceAccount,omitempty"`

	// ConfigMaps are up to 32 ConfigMaps that are released, and rolled back, together with
	// the pod template. The template refers to each by its name.
	// +optional
	// +listType=map
	// +listMapKey=name
	ConfigMaps []ConfigMap `json:"configMaps,omitempty"`

	// VolumeClaims are up to 32 PersistentVolumeClaims. The operator never deletes one,
	// and they outlive the Atom whatever its deletion policy.
	// +optional
	// +listType=map
	// +listMapKey=name
	VolumeClaims []VolumeClaim `json:"volumeClaims,omitempty"`

	// CronJobs are up to 32 commands that run on a schedule.
	// +optional
	// +listType=map
	// +listMapKey=name
	CronJobs []CronJob `json:"cronJobs,omitempty"`

	// Monitor has Prometheus scrape the pods, through a PodMonitor. Setting it needs the right to create that kind.
	// +optional
	Monitor *Monitor `json:"monitor,omitempty"`

	// DeletionPolicy says what becomes of the children when the Atom is deleted. With Delete,
	// the default, they go too. With Orphan they keep running, and a new Atom of this name takes them back.
	// +optional
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// HasDeployment reports whether the Atom runs a Deployment. The field may be there only for its replicas.
func (s *AtomSpec) HasDeployment() bool {
	return !equality.Semantic.DeepEqual(s.Deployment, appsv1.DeploymentSpec{Replicas: s.Deployment.Replicas})
}

// DeletionPolicy is Delete or Orphan.
type DeletionPolicy string

// The deletion policies.
const (
	DeletionPolicyDelete DeletionPolicy = "Delete"
	DeletionPolicyOrphan DeletionPolicy = "Orphan"
)
