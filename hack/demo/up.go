package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

const healthTimeout = 10 * time.Second

// up starts the demo, unless a healthy one is running, and shows it.
func (d demo) up(ctx context.Context) error {
	running, err := d.keepIfHealthy(ctx)
	if err != nil {
		return err
	}
	if running {
		fmt.Println("The demo is already running. For a fresh one, run `make demo-down demo`.")
	} else if err := d.launchSupervisor(ctx); err != nil {
		return fmt.Errorf("%w\nThe logs are in %s", err, d.cluster.Dir)
	}
	return d.report(ctx)
}

// keepIfHealthy reports whether a working demo is running. It stops a broken one.
func (d demo) keepIfHealthy(ctx context.Context) (bool, error) {
	pid, err := d.supervisorPID()
	if err != nil || pid == 0 {
		return false, err
	}
	readyURL, err := os.ReadFile(d.path(readyFile))
	if errors.Is(err, fs.ErrNotExist) {
		return false, errors.New("another demo is still starting; wait for it, or run `make demo-down`")
	}
	if err != nil {
		return false, fmt.Errorf("reading the running demo's state: %w", err)
	}

	unhealthy := d.checkHealth(ctx, string(readyURL))
	if unhealthy == nil || ctx.Err() != nil {
		return true, ctx.Err()
	}
	fmt.Printf("Replacing the running demo, which is broken: %v\n", unhealthy)
	return false, d.stopSupervisor(ctx, pid)
}

func (d demo) checkHealth(ctx context.Context, operatorReadyURL string) error {
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	if _, err := d.kubectl(ctx, "get", "--raw=/readyz"); err != nil {
		return err
	}
	if _, err := localcluster.Fetch(ctx, http.DefaultClient, operatorReadyURL); err != nil {
		return fmt.Errorf("probing the operator: %w", err)
	}
	return nil
}

// launchSupervisor starts the supervisor and shows its progress. After an error, the supervisor has ended.
func (d demo) launchSupervisor(ctx context.Context) error {
	events, supervisorEnd, err := os.Pipe()
	if err != nil {
		return fmt.Errorf("making a pipe: %w", err)
	}
	defer func() { _ = events.Close() }()

	supervisor, err := d.startDetached(ctx, supervisorEnd)
	_ = supervisorEnd.Close() // Or the supervisor's death would not close the pipe.
	if err != nil {
		return fmt.Errorf("starting the supervisor: %w", err)
	}

	terminate := func() { _ = supervisor.Process.Signal(syscall.SIGTERM) }
	defer context.AfterFunc(ctx, terminate)()
	if err := showProgress(events); err != nil {
		terminate()
		_ = supervisor.Wait() // err already says why it failed.
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		return err
	}
	return nil
}

// startDetached gives the supervisor a session of its own and none of this process's streams, so that closing the
// terminal does not stop it and a pipe that reads this process's output is not kept open.
func (d demo) startDetached(ctx context.Context, events *os.File) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(d.cluster.Dir, 0o700); err != nil {
		return nil, err
	}
	log, err := os.Create(d.cluster.Log(supervisorName))
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()

	cmd := exec.CommandContext(context.WithoutCancel(ctx), self, superviseCommand)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.ExtraFiles = []*os.File{events}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd, cmd.Start()
}

// showProgress prints the supervisor's steps until it is ready or has failed.
func showProgress(events io.Reader) error {
	decoder := json.NewDecoder(events)
	for {
		var e event
		switch err := decoder.Decode(&e); {
		case err != nil:
			return fmt.Errorf("the supervisor ended unexpectedly: %w", err)
		case e.Failure != "":
			return errors.New(e.Failure)
		case e.Ready:
			return nil
		default:
			fmt.Println("==>", e.Step)
		}
	}
}
