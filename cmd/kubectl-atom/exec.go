package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"

	"github.com/spf13/cobra"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	utilexec "k8s.io/client-go/util/exec"
	"k8s.io/kubectl/pkg/cmd/exec"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"k8s.io/kubectl/pkg/util/interrupt"
)

type execOptions struct {
	*cli
	remote exec.ExecOptions
}

func newExec(c *cli) *cobra.Command {
	o := &execOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "exec NAME -- COMMAND [ARG...]",
		Short: "Run a command in one of an app's pods",
		Long:  "Run a command in a ready pod of an app or, if none is ready, in one that runs. The exit code is the command's.",
		Example: `  # Print a file
  kubectl atom exec shop -- cat /etc/nginx/nginx.conf

  # Open a shell in the container "proxy"
  kubectl atom exec shop -it -c proxy -- sh`,
		Args:              nameAndCommand,
		ValidArgsFunction: c.completeAtom,
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0], args[1:]) },
	}
	cmd.Flags().StringVarP(&o.remote.ContainerName, "container", "c", "", "The container, if not the pod's default one")
	cmd.Flags().BoolVarP(&o.remote.Stdin, "stdin", "i", false, "Pass stdin to the command")
	cmd.Flags().BoolVarP(&o.remote.TTY, "tty", "t", false, "With --stdin, give the command a terminal")
	return cmd
}

func nameAndCommand(cmd *cobra.Command, args []string) error {
	if cmd.ArgsLenAtDash() != 1 || len(args) < 2 {
		return fmt.Errorf("give one Atom and a command, as in: %s NAME -- COMMAND", cmd.CommandPath())
	}
	return nil
}

func (o *execOptions) run(ctx context.Context, name string, command []string) error {
	kube, atom, err := o.connectTo(ctx, name)
	if err != nil {
		return err
	}
	pod, err := o.podToEnter(ctx, kube, atom)
	if err != nil {
		return err
	}
	remote := &o.remote
	// This wrapper adds the core group's defaults, which the package expects.
	if remote.Config, err = cmdutil.NewMatchVersionFlags(o.kube).ToRESTConfig(); err != nil {
		return err
	}
	if remote.PodClient, err = corev1client.NewForConfig(kube.config); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	remote.IOStreams, remote.Namespace, remote.PodName, remote.Command = o.IOStreams, pod.Namespace, pod.Name, command
	remote.Executor, remote.InterruptParent = &cancellableExecutor{ctx: ctx}, interrupt.New(func(os.Signal) { cancel() })
	err = remote.Run()
	if exit, ok := errors.AsType[utilexec.CodeExitError](err); ok {
		return exitCode(exit.Code)
	}
	if ctx.Err() != nil {
		return exitInterrupted
	}
	return err
}

// cancellableExecutor supplies the context that ExecOptions.Run does not take.
type cancellableExecutor struct {
	exec.DefaultRemoteExecutor
	ctx context.Context
}

func (e *cancellableExecutor) Execute(target *url.URL, config *rest.Config, in io.Reader, out, errOut io.Writer, tty bool, sizes remotecommand.TerminalSizeQueue) error {
	return e.ExecuteWithContext(e.ctx, target, config, in, out, errOut, tty, sizes)
}
