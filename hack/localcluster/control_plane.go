package localcluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// startControlPlane starts etcd and the API server. It uses envtest.ControlPlane rather than envtest.Environment,
// which variables such as USE_EXISTING_CLUSTER can redirect.
func (c *Cluster) startControlPlane(ctx context.Context) error {
	etcd, err := c.newEtcd()
	if err != nil {
		return err
	}
	apiServer, err := c.newAPIServer()
	if err != nil {
		return err
	}
	controlPlane := &envtest.ControlPlane{Etcd: etcd, APIServer: apiServer, KubectlPath: c.options.Program("kubectl")}
	c.options.configure(controlPlane)
	if err := c.allowForOldEtcd(ctx, controlPlane); err != nil {
		return err
	}

	// envtest takes no context, but gives up when its programs die.
	defer context.AfterFunc(ctx, c.tether.cut)()
	if err := controlPlane.Start(); err != nil {
		if ctx.Err() != nil {
			return fmt.Errorf("starting the control plane: %w", ctx.Err())
		}
		culprit := "kube-apiserver"
		if apiServer.EtcdURL == nil {
			culprit = "etcd"
		}
		return fmt.Errorf("starting the control plane: %w%s", err, c.logTail(culprit))
	}
	c.controlPlane = controlPlane
	c.EtcdURL = etcd.URL.String()
	return nil
}

// RestartAPIServer stops the API server, and starts it again at the same address.
func (c *Cluster) RestartAPIServer() error { return c.WithoutAPIServer(func() {}) }

// WithoutAPIServer is RestartAPIServer, with a function that runs while it is down.
func (c *Cluster) WithoutAPIServer(meanwhile func()) error {
	if err := stopOrKill(c.controlPlane.APIServer.Stop); err != nil {
		return fmt.Errorf("stopping the API server: %w", err)
	}
	meanwhile()
	if err := c.controlPlane.APIServer.Start(); err != nil {
		return fmt.Errorf("starting the API server again: %w%s", err, c.logTail("kube-apiserver"))
	}
	return nil
}

func (c *Cluster) stopControlPlane() error {
	var errs []error
	if c.controlPlane != nil {
		if err := stopOrKill(c.controlPlane.Stop); err != nil {
			errs = append(errs, fmt.Errorf("stopping the control plane: %w", err))
		}
	}
	for _, log := range c.controlPlaneLogs {
		errs = append(errs, log.Close())
	}
	c.controlPlane, c.controlPlaneLogs = nil, nil
	return errors.Join(errs...)
}

// stopOrKill allows for a program that lingers, as the API server does while a request is open.
// envtest then kills it and reports a failure, and a second call waits for its end.
func stopOrKill(stop func() error) error {
	if stop() == nil {
		return nil
	}
	return stop()
}

func (c *Cluster) newEtcd() (*envtest.Etcd, error) {
	script, log, err := c.prepareForEnvtest("etcd")
	if err != nil {
		return nil, err
	}
	return &envtest.Etcd{
		Path:         script,
		DataDir:      filepath.Join(c.scratch, "etcd-data"),
		Out:          log,
		Err:          log,
		StartTimeout: startTimeout,
		StopTimeout:  stopTimeout,
	}, nil
}

func (c *Cluster) newAPIServer() (*envtest.APIServer, error) {
	script, log, err := c.prepareForEnvtest("kube-apiserver")
	if err != nil {
		return nil, err
	}
	apiServer := &envtest.APIServer{
		Path:         script,
		CertDir:      filepath.Join(c.scratch, "certificates"),
		Out:          log,
		Err:          log,
		StartTimeout: startTimeout,
		StopTimeout:  stopTimeout,
	}
	if err := os.Mkdir(apiServer.CertDir, 0o700); err != nil {
		return nil, fmt.Errorf("making the API server's certificate directory: %w", err)
	}

	apiServer.Configure().
		// envtest turns ServiceAccount admission off, having no controller to make the accounts.
		Disable("disable-admission-plugins").
		Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement").
		// envtest's /24 runs out after 254 Services.
		Set("service-cluster-ip-range", "10.96.0.0/16").
		// Otherwise the API server needs a network interface with a default route.
		Set("advertise-address", loopback).
		Set("endpoint-reconciler-type", "none").
		// Otherwise one open watch holds up Stop for a minute.
		Set("shutdown-send-retry-after", "true")
	return apiServer, nil
}

// prepareForEnvtest returns the tethered script and the log for a program that envtest starts.
func (c *Cluster) prepareForEnvtest(name string) (string, io.Writer, error) {
	script, err := c.tether.tie(name, c.options.Program(name))
	if err != nil {
		return "", nil, err
	}
	log, err := c.openLog(name)
	if err != nil {
		return "", nil, err
	}
	c.controlPlaneLogs = append(c.controlPlaneLogs, log)
	return script, log, nil
}
