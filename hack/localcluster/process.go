package localcluster

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// startTimeout is generous because a machine that runs tests is often compiling too.
	startTimeout = 2 * time.Minute
	stopTimeout  = 15 * time.Second
	pollInterval = 100 * time.Millisecond
	logTailLines = 10
)

// Command is a program to run for as long as the cluster does.
type Command struct {
	// Name names the program in errors, and its log.
	Name string
	Path string
	Args []string
	// Env is the whole environment. Nil means this process's.
	Env []string
}

type process struct {
	name string
	pid  int
	// stop ends the process, by force if it lingers, and waits for it.
	stop func()
	// exited is closed once the process has ended and state says how.
	exited chan struct{}
	state  *os.ProcessState
}

// Run starts a program that ends with the cluster.
func (c *Cluster) Run(command Command) error {
	_, err := c.run(command)
	return err
}

func (c *Cluster) run(command Command) (*process, error) {
	script, err := c.tether.tie(command.Name, command.Path)
	if err != nil {
		return nil, err
	}
	log, err := c.openLog(command.Name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()

	ctx, cancel := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, script, command.Args...)
	cmd.Env = command.Env
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopTimeout
	if err := cmd.Start(); err != nil {
		cancel()
		return nil, fmt.Errorf("starting %s: %w", command.Name, err)
	}

	p := &process{name: command.Name, pid: cmd.Process.Pid, exited: make(chan struct{})}
	p.stop = func() {
		cancel()
		<-p.exited
	}
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // The state says more.
		p.state = cmd.ProcessState
	}()
	c.processes = append(c.processes, p)
	return p, nil
}

// end stops a process, unless it is nil, without that counting as a failure.
func (c *Cluster) end(ended *process) {
	if ended != nil {
		ended.stop()
		c.processes = slices.DeleteFunc(c.processes, func(p *process) bool { return p == ended })
	}
}

// Await calls check until it returns nil. It gives up after two minutes with check's last error, or as soon as a
// program started by Run exits, with the end of that program's log. what completes "waiting for".
func (c *Cluster) Await(ctx context.Context, what string, check func(context.Context) error) error {
	var notYet error
	err := wait.PollUntilContextTimeout(ctx, pollInterval, startTimeout, true, func(ctx context.Context) (bool, error) {
		err := check(ctx)
		if ctx.Err() == nil {
			notYet = err
		}
		return err == nil, c.checkProcesses()
	})
	switch {
	case err == nil:
		return nil
	case wait.Interrupted(err) && notYet != nil:
		return fmt.Errorf("waiting for %s: %w: %w", what, err, notYet)
	default:
		return fmt.Errorf("waiting for %s: %w", what, err)
	}
}

func (c *Cluster) checkProcesses() error {
	for _, p := range c.processes {
		select {
		case <-p.exited:
			return fmt.Errorf("%s ended (%s)%s", p.name, p.state, c.logTail(p.name))
		default:
		}
	}
	return nil
}

// openLog appends, so that a restarted program keeps its history.
func (c *Cluster) openLog(name string) (*os.File, error) {
	log, err := os.OpenFile(c.options.Log(name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("opening the log of %s: %w", name, err)
	}
	return log, nil
}

// LogTails returns the end of the log of each program that runs.
func (c *Cluster) LogTails() string {
	tails := []string{c.logTail("etcd"), c.logTail("kube-apiserver")}
	for _, p := range c.processes {
		tails = append(tails, c.logTail(p.name))
	}
	return strings.Join(tails, "")
}

// logTail returns the end of a program's log, to append to an error: a temporary log is gone before anyone can look.
func (c *Cluster) logTail(name string) string {
	path := c.options.Log(name)
	log, err := os.ReadFile(path)
	if err != nil || len(log) == 0 {
		return ""
	}
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	lines = lines[max(0, len(lines)-logTailLines):]
	return fmt.Sprintf("\n%s ends:\n    %s", path, strings.Join(lines, "\n    "))
}
