package traffic

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// Follow changes a desired Service's selector and target ports so that it reaches the pods that serve, for as
// long as those are not the spec's. Live is nil if there is none. A Service that is not for the spec's pods is left alone.
func Follow(service, live *corev1.Service, pods Pods) error {
	inSpec, asked := backendOf(pods.InSpec), targetsOf(service)
	if service.Spec.Type == corev1.ServiceTypeExternalName || !inSpec.isSelectedBy(asked.Selector) {
		return nil
	}
	present := targetsOf(live)
	previous, isFollowing := recordedIn(live)
	if !isFollowing {
		previous = present
	}
	previousOf, presentOf := previous.counterparts(), present.counterparts()
	isUndeclared := func(port corev1.ServicePort) bool {
		return movesUndeclared(port, previousOf(port), presentOf(port), inSpec)
	}
	hasUndeclared := slices.ContainsFunc(asked.Ports, isUndeclared) && pods.isReleasing(isFollowing)
	reaches := func(b backend) bool { return !hasUndeclared && asked.reach(b, inSpec) }
	templates := pods.templates()
	if all(templates, reaches) && !pods.mayHaveOthers(isFollowing || !equality.Semantic.DeepEqual(asked, present)) {
		return nil
	}
	own, others := pods.list()
	backends := slices.Concat(templates, own)
	// The record outlasts the earlier pods, since a rollback may bring them back.
	if all(backends, reaches) && !isFollowing {
		return nil
	}

	if !isFollowing {
		previous.Owners = readyOwners(own)
	}
	service.Spec.Selector = chooseSelector(asked.Selector, previous.Selector, backends, others)
	backends = selectedBy(service.Spec.Selector, backends)
	aliases := portAliases(pods.InSpec)
	for i, port := range service.Spec.Ports {
		switch target := &service.Spec.Ports[i].TargetPort; {
		case inSpec.declares(port):
			*target = chooseTargetPort(port, previousOf(port), presentOf(port), aliases[port.TargetPort], backends)
		case hasUndeclared && isUndeclared(port):
			*target = pods.undeclaredTarget(port.TargetPort, previousOf(port).TargetPort, presentOf(port).TargetPort, own, previous.Owners)
		}
	}
	record, err := json.Marshal(previous)
	metav1.SetMetaDataAnnotation(&service.ObjectMeta, v2.PreviousAnnotation, string(record))
	return err
}

// MustLead reports whether a live Service has to be written before the workload, which would
// otherwise roll its pods out of it, or leave no record of where it led.
func MustLead(service, live *corev1.Service, pods Pods) bool {
	if live == nil || pods.Running == nil || !metav1.HasAnnotation(service.ObjectMeta, v2.PreviousAnnotation) {
		return false
	}
	present, running := targetsOf(live), backendOf(pods.Running.Template())
	_, isFollowing := recordedIn(live)
	return running.isSelectedBy(present.Selector) && (!isFollowing || !present.reach(backendOf(pods.Desired), running))
}

// mayHaveOthers reports whether pods of a third template must be looked for. A Service
// that has not changed was checked against them when their template ran, unless an earlier release wrote it.
func (p Pods) mayHaveOthers(serviceChanged bool) bool {
	if p.Running == nil {
		return false
	}
	progress := p.Running.Progress()
	return !progress.IsComplete() && (serviceChanged || progress.DeadlineExceeded)
}

// targets are the parts of a Service that say where its traffic goes. They are stored as v2.PreviousAnnotation.
type targets struct {
	Selector map[string]string    `json:"selector,omitempty"`
	Ports    []corev1.ServicePort `json:"ports,omitempty"`
	// Owners are the controllers of the pods that it reached. Only the record has them.
	Owners []string `json:"owners,omitempty"`
}

func targetsOf(service *corev1.Service) (found targets) {
	if service == nil {
		return targets{}
	}
	for _, port := range service.Spec.Ports {
		found.Ports = append(found.Ports, corev1.ServicePort{Name: port.Name, Protocol: port.Protocol, Port: port.Port, TargetPort: port.TargetPort})
	}
	found.Selector = maps.Clone(service.Spec.Selector)
	return found
}

func recordedIn(service *corev1.Service) (recorded targets, found bool) {
	found = service != nil && json.Unmarshal([]byte(service.Annotations[v2.PreviousAnnotation]), &recorded) == nil
	return recorded, found
}

// reach reports whether a backend gets all the traffic that the model does. Nothing is known of a port that the model does not declare.
func (t targets) reach(b, model backend) bool {
	return b.isSelectedBy(t.Selector) && !slices.ContainsFunc(t.Ports, func(port corev1.ServicePort) bool { return model.declares(port) && !b.declares(port) })
}

// counterparts finds the port that has a given one's number or else its name. It has no target if there is none.
func (t targets) counterparts() func(corev1.ServicePort) corev1.ServicePort {
	type number struct {
		port     int32
		protocol corev1.Protocol
	}
	byNumber, byName := map[number]corev1.ServicePort{}, map[string]corev1.ServicePort{}
	for _, port := range t.Ports {
		byNumber[number{port.Port, port.Protocol}], byName[port.Name] = port, port
	}
	return func(port corev1.ServicePort) corev1.ServicePort {
		return cmp.Or(byNumber[number{port.Port, port.Protocol}], byName[port.Name])
	}
}
