// Package localcluster runs a throwaway Kubernetes control plane on loopback, for the tests and the demo.
//
// To envtest's etcd and API server it adds the controller manager, so that Deployments make pods and owners take
// their dependents with them, and optionally a scheduler and simulated nodes. It never reads the user's kubeconfig.
package localcluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// Options says where a cluster finds its programs and keeps its files, and how many nodes it has.
type Options struct {
	// Programs is the directory made by hack/control-plane.sh. Empty means bin/control-plane in the repository.
	Programs string
	// Dir holds the kubeconfig, the logs and, until Stop, the cluster's data.
	// Empty means a temporary directory that Stop removes.
	Dir string
	// SimulatedNodes, above 0, also runs the scheduler and that many kwok nodes.
	// Their pods become Ready, but no container runs.
	SimulatedNodes int
	// ClaimsAndCronJobs runs their controllers. The test suites set the status of those by hand.
	ClaimsAndCronJobs bool
	// Frugal saves CPU time, for tests. Timings are then unlike a real cluster's, so benchmarks leave it off.
	// Without simulated nodes, it also keeps the controller manager from starting before Install.
	Frugal bool
}

// Cluster is a running control plane. Install, Run and Stop must not be called concurrently.
type Cluster struct {
	// Config authenticates as an administrator and has no client-side rate limit.
	Config *rest.Config
	// Kubeconfig is the path of a kubeconfig for the same administrator.
	Kubeconfig string
	// EtcdURL is where etcd serves clients, without authentication.
	EtcdURL string

	options Options
	// scratch holds whatever Stop removes.
	scratch string
	client  kubernetes.Interface

	tether            *tether
	controlPlane      *envtest.ControlPlane
	controlPlaneLogs  []*os.File
	controllerManager *process
	// processes are the programs that Run started, oldest first.
	processes []*process
}

// Start starts an empty cluster and waits until its controllers work. ctx bounds the start-up only.
// The cluster lives until Stop, or until the calling process ends, however it ends.
func Start(ctx context.Context, o Options) (*Cluster, error) {
	if err := o.checkPrograms(); err != nil {
		return nil, err
	}
	c := &Cluster{options: o}
	if err := c.start(ctx); err != nil {
		return nil, errors.Join(err, c.Stop())
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context) (err error) {
	if err := c.makeDirectories(); err != nil {
		return fmt.Errorf("making the cluster's directories: %w", err)
	}
	if c.tether, err = newTether(c.scratch, c.options.environment()); err != nil {
		return err
	}
	if err := c.startControlPlane(ctx); err != nil {
		return err
	}
	if err := c.connect(); err != nil {
		return err
	}
	if c.options.Frugal && c.options.SimulatedNodes == 0 {
		return nil
	}
	if err := c.restartControllerManager(ctx); err != nil {
		return err
	}
	if c.options.SimulatedNodes > 0 {
		return c.simulateNodes(ctx)
	}
	return nil
}

func (c *Cluster) makeDirectories() (err error) {
	if c.options.Dir != "" {
		if c.options.Dir, err = filepath.Abs(c.options.Dir); err != nil {
			return err
		}
		if err := os.MkdirAll(c.options.Dir, 0o700); err != nil {
			return err
		}
	}
	if c.scratch, err = os.MkdirTemp(c.options.Dir, "localcluster-"); err != nil {
		return err
	}
	if c.options.Dir == "" {
		c.options.Dir = c.scratch
	}
	return nil
}

// Stop ends every program of the cluster and removes its data. Calling it again does nothing.
func (c *Cluster) Stop() error {
	for _, p := range slices.Backward(c.processes) {
		p.stop()
	}
	c.processes = nil

	err := c.stopControlPlane()
	if c.tether != nil {
		c.tether.close()
	}
	return errors.Join(err, os.RemoveAll(c.scratch))
}
