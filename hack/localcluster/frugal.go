package localcluster

import "sigs.k8s.io/controller-runtime/pkg/envtest"

// environment returns the variables that every program of the cluster gets.
func (o Options) environment() []string {
	if !o.Frugal {
		return nil
	}
	// Mostly idle programs spend much of their time collecting garbage and waking threads.
	return []string{"GOGC=400", "GOMAXPROCS=1"}
}

func (o Options) configure(controlPlane *envtest.ControlPlane) {
	if o.Frugal {
		// envtest sets this only if etcd's help names it, which 3.4's does not.
		controlPlane.Etcd.Configure().Set("unsafe-no-fsync", "true")
		controlPlane.APIServer.Configure().Set("enable-priority-and-fairness", "false")
	}
}
