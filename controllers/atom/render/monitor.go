package render

import (
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// +kubebuilder:rbac:groups=monitoring.coreos.com,resources=podmonitors,verbs=get;list;watch;create;patch;delete

var monitorKind = &Kind{
	GroupVersionKind: monitoringv1.SchemeGroupVersion.WithKind(monitoringv1.PodMonitorsKind),
	Resource:         monitoringv1.PodMonitorName,
	AddToScheme:      monitoringv1.AddToScheme,
	New:              func() client.Object { return &monitoringv1.PodMonitor{} },
	NewList:          func() client.ObjectList { return &monitoringv1.PodMonitorList{} },
	Addon:            "the Prometheus Operator's CRDs",
	Privileged:       true,
	Post:             "monitor",
	render:           monitor,
}

func monitor(atom *v2.Atom, with inputs) []Child {
	const path = "spec.monitor"
	asked := atom.Spec.Monitor
	if asked == nil || with.pods == nil {
		return nil
	}
	endpoint := monitoringv1.PodMetricsEndpoint{
		Port: unlessEmpty[string](asked.Port.StrVal), Path: asked.Path,
		Interval: monitoringv1.Duration(asked.Interval), ScrapeTimeout: monitoringv1.Duration(asked.ScrapeTimeout),
	}
	if endpoint.Port == nil {
		endpoint.PortNumber = new(asked.Port.IntVal)
	}
	child := newChild(&monitoringv1.PodMonitor{
		ObjectMeta: objectMeta(atom, &asked.ChildMetadata),
		Spec:       monitoringv1.PodMonitorSpec{Selector: *with.pods.selector.DeepCopy(), PodMetricsEndpoints: []monitoringv1.PodMetricsEndpoint{endpoint}},
	}, path).namedBy(path, &asked.ChildMetadata)
	child.origins = map[string]string{"port": "port", "portNumber": "port", "path": "path", "interval": "interval", "scrapeTimeout": "scrapeTimeout"}
	return []Child{child}
}
