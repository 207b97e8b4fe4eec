package validation

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
)

// claim is a node port or a cluster IP, which only one Service can have.
type claim struct {
	path, value string
	// release says how a Service gives it up.
	release string
}

func claimsOf(service *corev1.Service) (claims []claim) {
	addPort := func(path string, port int32) {
		if port != 0 {
			claims = append(claims, claim{path, fmt.Sprintf("node port %d", port), "remove that Service or give it another node port"})
		}
	}
	addIP := func(path, address string) {
		if address != "" && address != corev1.ClusterIPNone {
			claims = append(claims, claim{path, "cluster IP " + address, "remove that Service"})
		}
	}
	for i, port := range service.Spec.Ports {
		addPort(fmt.Sprintf("spec.ports[%d].nodePort", i), port.NodePort)
	}
	addPort("spec.healthCheckNodePort", service.Spec.HealthCheckNodePort)
	addIP("spec.clusterIP", service.Spec.ClusterIP)
	for i, address := range service.Spec.ClusterIPs {
		if address != service.Spec.ClusterIP {
			addIP(fmt.Sprintf("spec.clusterIPs[%d]", i), address)
		}
	}
	return claims
}

// ServiceConflicts finds what one of the changed children asks for and another of the Atom's
// Services asks for too, which is Invalid, or still holds, which is Forbidden. The API server judges each child alone.
func ServiceConflicts(atom *v2.Atom, desired, changed []child.Child, live child.Objects) (errs field.ErrorList) {
	holders, askers := holdersAmong(atom, live), map[string]child.Child{}
	isChanged := func(c child.Child) bool {
		return slices.ContainsFunc(changed, func(other child.Child) bool { return other.Ref() == c.Ref() })
	}
	// Those that are as they were come first, so that the blame falls on the edit.
	for _, c := range slices.Concat(slices.DeleteFunc(slices.Clone(desired), isChanged), changed) {
		service, isService := c.Object.(*corev1.Service)
		if !isService {
			continue
		}
		isEdit := isChanged(c)
		for _, wanted := range claimsOf(service) {
			path := field.NewPath(c.AtomPath(wanted.path))
			asker, isAsked := askers[wanted.value]
			holder, isHeld := holders[wanted.value]
			switch {
			case isEdit && isAsked && asker.Ref() != c.Ref():
				errs = append(errs, field.Invalid(path, field.OmitValueType{}, fmt.Sprintf("%s asks for %s too", asker.SpecPath, wanted.value)))
			case isEdit && isHeld && holder != c.Ref():
				errs = append(errs, field.Forbidden(path, fmt.Sprintf(
					"%s still holds %s, and keeps it if the field is only left out; first %s, and apply this once the Atom is Ready", holder, wanted.value, wanted.release)))
			case !isAsked:
				askers[wanted.value] = c
			}
		}
	}
	return errs
}

func holdersAmong(atom *v2.Atom, live child.Objects) map[string]child.Ref {
	holders := map[string]child.Ref{}
	for ref, object := range live {
		if service, isService := object.(*corev1.Service); isService && child.RelationOf(atom, service).IsWritable() {
			for _, held := range claimsOf(service) {
				holders[held.value] = ref
			}
		}
	}
	return holders
}
