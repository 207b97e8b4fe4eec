package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

const (
	// superviseCommand is how up runs this program again, in the background.
	superviseCommand = "supervise"
	supervisorName   = "supervisor"
	// eventsDescriptor is the pipe to up: the first of exec.Cmd's ExtraFiles.
	eventsDescriptor = 3
	// readyFile exists once the demo is up, and holds the URL of the operator's readiness probe.
	readyFile         = "ready"
	lockCheckInterval = 2 * time.Second
)

// An event is what the supervisor tells up: any number of steps, then Ready or a Failure.
type event struct {
	Step    string `json:"step,omitempty"`
	Ready   bool   `json:"ready,omitempty"`
	Failure string `json:"failure,omitempty"`
}

// The supervisor is the parent of all the demo's programs, which end when it does.
type supervisor struct {
	demo
	events *json.Encoder
}

// supervise starts the demo and keeps it running until ctx ends.
func (d demo) supervise(ctx context.Context) error {
	syscall.CloseOnExec(eventsDescriptor)
	s := supervisor{demo: d, events: json.NewEncoder(os.NewFile(eventsDescriptor, "events"))}
	err := s.run(ctx)
	if err != nil {
		s.send(event{Failure: err.Error()})
	}
	return err
}

func (s supervisor) run(ctx context.Context) (err error) {
	lock, err := s.lock()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	if err := s.removePreviousRun(); err != nil {
		return fmt.Errorf("removing the previous demo's files: %w", err)
	}

	s.send(event{Step: fmt.Sprintf(
		"Starting a local cluster with %d simulated nodes: pods become Ready, but no container really runs", simulatedNodes)})
	cluster, err := localcluster.Start(ctx, s.cluster)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()

	if err := s.populate(ctx, cluster); err != nil {
		return err
	}
	s.send(event{Ready: true})

	// Without its lock the supervisor is out of down's reach, so it stops by itself.
	_ = wait.PollUntilContextCancel(ctx, lockCheckInterval, false, func(context.Context) (bool, error) {
		return !s.isLockInPlace(lock), nil
	})
	return nil
}

// populate runs the operator and its samples on an empty cluster.
func (s supervisor) populate(ctx context.Context, cluster *localcluster.Cluster) error {
	if err := addVolumes(ctx, cluster); err != nil {
		return err
	}
	s.send(event{Step: "Installing config/default"})
	operator, err := cluster.InstallOperator(ctx)
	if err != nil {
		return err
	}
	s.send(event{Step: "Starting the operator"})
	if err := operator.Start(ctx); err != nil {
		return err
	}
	s.send(event{Step: "Applying config/samples"})
	if err := applySamples(ctx, cluster, filepath.Join(s.root, "config", "samples")); err != nil {
		return err
	}
	s.send(event{Step: "Moving a plain app in with kubectl atom import"})
	if err := s.moveIn(ctx); err != nil {
		return err
	}
	s.send(event{Step: "Waiting for the Atoms to be Ready"})
	if err := awaitAtoms(ctx, cluster); err != nil {
		return err
	}
	if err := os.WriteFile(s.path(readyFile), []byte(operator.ReadyURL()), 0o600); err != nil {
		return fmt.Errorf("recording that the demo is ready: %w", err)
	}
	return nil
}

// send ignores errors: the demo carries on when up has gone.
func (s supervisor) send(e event) {
	_ = s.events.Encode(e)
}

func (s supervisor) removePreviousRun() error {
	entries, err := os.ReadDir(s.cluster.Dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := s.path(entry.Name())
		if path == s.path(lockFile) || path == s.cluster.Log(supervisorName) {
			continue
		}
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}
