// Package clean takes out of an object what its author did not write.
package clean

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

// serverPrefixes start the annotations and finalizers that Kubernetes' own controllers add.
var serverPrefixes = []string{
	corev1.LastAppliedConfigAnnotation,
	"autoscaling.alpha.kubernetes.io/conditions",
	"autoscaling.alpha.kubernetes.io/current-metrics",
	"deployment.kubernetes.io/",
	"deprecated.daemonset.template.generation",
	"kubernetes.io/pvc-protection",
	"pv.kubernetes.io/",
	"service.kubernetes.io/load-balancer-cleanup",
	"volume.beta.kubernetes.io/storage-provisioner",
	"volume.kubernetes.io/",
}

func isServers(key string) bool {
	return slices.ContainsFunc(serverPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// IsLive reports whether an object was read from a cluster.
func IsLive(object metav1.Object) bool {
	return object.GetUID() != "" || object.GetResourceVersion() != ""
}

// Unmark removes the operator's labels and annotations from an object's own metadata.
func Unmark(object metav1.Object) {
	isOurs := func(key, _ string) bool { return strings.HasPrefix(key, v2.KeyPrefix) }
	maps.DeleteFunc(object.GetLabels(), isOurs)
	maps.DeleteFunc(object.GetAnnotations(), isOurs)
}

// object is the JSON of any kind, by its top-level fields.
type object map[string]json.RawMessage

// JSON returns an object without its status, the server's and the operator's metadata, and the fields of other managers than its authors.
func JSON(raw []byte, meta metav1.Object) ([]byte, error) {
	ledger, err := ownership.Read(meta.GetManagedFields(), "")
	if err != nil {
		return nil, err
	}
	reduced, err := ledger.Authored(raw)
	var whole, authored object
	var written metav1.PartialObjectMetadata
	if err := cmp.Or(err, json.Unmarshal(raw, &whole), json.Unmarshal(reduced, &authored), json.Unmarshal(reduced, &written)); err != nil {
		return nil, err
	}
	delete(authored, "status")
	if len(meta.GetManagedFields()) > 0 {
		if err := restore(authored, whole); err != nil {
			return nil, err
		}
	}
	maps.DeleteFunc(written.Annotations, func(key, _ string) bool { return isServers(key) })
	Unmark(&written)
	if authored["metadata"], err = json.Marshal(metav1.ObjectMeta{
		Name: meta.GetName(), GenerateName: meta.GetGenerateName(), Namespace: meta.GetNamespace(), Labels: written.Labels, Annotations: written.Annotations,
		Finalizers: slices.DeleteFunc(written.Finalizers, isServers),
	}); err != nil {
		return nil, err
	}
	return json.Marshal(authored)
}

// restore brings back the fields of a spec that cannot be left out, whoever has set them.
func restore(authored, whole object) (err error) {
	var spec, wholeSpec object
	if json.Unmarshal(authored["spec"], &spec) != nil || json.Unmarshal(whole["spec"], &wholeSpec) != nil {
		return nil //nolint:nilerr // The kind has no spec.
	}
	for _, name := range []string{"loadBalancerClass", "maxReplicas", "resources"} {
		if value, isSet := wholeSpec[name]; isSet {
			spec[name] = value
		}
	}
	authored["spec"], err = json.Marshal(spec)
	return err
}

// WithLastApplied adds to a live object's manifest the fields that others have taken from its last client-side apply, with their live values.
// Applying the manifest would otherwise remove them.
func WithLastApplied(manifest, live []byte, meta metav1.Object) ([]byte, error) {
	return withNamed(manifest, live, []byte(meta.GetAnnotations()[corev1.LastAppliedConfigAnnotation]))
}

func withNamed(manifest, live, named json.RawMessage) (_ json.RawMessage, err error) {
	members := object{}
	var values, names object
	if json.Unmarshal(named, &names) != nil || json.Unmarshal(live, &values) != nil || manifest != nil && json.Unmarshal(manifest, &members) != nil {
		// These are no objects.
		if manifest == nil {
			return live, nil
		}
		return manifest, nil
	}
	for name := range names {
		if values[name] == nil || name == "status" || name == "creationTimestamp" {
			continue
		}
		if members[name], err = withNamed(members[name], values[name], names[name]); err != nil {
			return nil, err
		}
	}
	return json.Marshal(members)
}

// Object is JSON and Defaults for a child that has its kind set. It returns a copy.
func Object(child client.Object) (client.Object, error) {
	raw, err := json.Marshal(child)
	if err == nil {
		raw, err = JSON(raw, child)
	}
	if err != nil {
		return nil, err
	}
	cleaned := render.KindNamed(child.GetObjectKind().GroupVersionKind().Kind).New()
	err = json.Unmarshal(raw, cleaned)
	Defaults(cleaned)
	return cleaned, err
}

// Assigned removes what the cluster has picked for a live object, where no managed fields say so: an address, or a volume.
func Assigned(manifest client.Object, live metav1.Object) {
	switch manifest := manifest.(type) {
	case *corev1.Service:
		if len(live.GetManagedFields()) > 0 {
			return
		}
		spec := &manifest.Spec
		if spec.ClusterIP != corev1.ClusterIPNone {
			spec.ClusterIP, spec.ClusterIPs, spec.HealthCheckNodePort = "", nil, 0
		}
		if is(spec.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack) {
			spec.IPFamilies = nil
		}
	case *corev1.PersistentVolumeClaim:
		if live.GetAnnotations()["pv.kubernetes.io/bound-by-controller"] != "" {
			manifest.Spec.VolumeName = ""
		}
	}
}
