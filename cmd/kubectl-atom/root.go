package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/rest"
)

// exitCode ends the program with nothing more to say.
type exitCode int

// The exit codes. Verbs that run a command return that of the command.
const (
	// exitNo is an answer: there are differences, or something did not or would not succeed.
	exitNo exitCode = 1
	// exitError means that the verb could not do its work.
	exitError exitCode = 2
	// exitCannotTell means that the answer depends on something that the verb does not know.
	exitCannotTell exitCode = 3
	// exitInterrupted is what a shell reports of a command that Ctrl-C has ended.
	exitInterrupted exitCode = 130
)

func (e exitCode) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// execute runs one command line and returns its exit code.
func execute(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	c := &cli{IOStreams: streams, kube: genericclioptions.NewConfigFlags(true)}
	c.kube.WrapConfigFn = func(config *rest.Config) *rest.Config {
		config.QPS, config.WarningHandlerWithContext = -1, c
		return config
	}
	root := newRoot(c)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	code, isSaid := errors.AsType[exitCode](err)
	if !isSaid {
		c.remarkf("error: %v", err)
		code = exitError
	}
	return int(code)
}

func newRoot(c *cli) *cobra.Command {
	root := &cobra.Command{
		Use:   "kubectl-atom",
		Short: "Move apps into and out of Atoms, and run them by name",
		Example: `  # Move an app in, and watch the operator take it over
  kubectl atom import -f app.yaml | kubectl apply -f -
  kubectl atom status shop --watch`,
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl atom"},
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(c.In)
	root.SetOut(c.Out)
	root.SetErr(c.ErrOut)
	c.kube.AddFlags(root.PersistentFlags())
	addGroup := func(title string, verbs ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, verb := range verbs {
			verb.GroupID = title
			root.AddCommand(verb)
		}
	}
	addGroup("In and out", newImport(c), newRender(c), newDiff(c), newEject(c))
	addGroup("Look and reach in", interruptible(newStatus(c), newLogs(c), newExec(c), newPortForward(c), newRun(c))...)
	addGroup("Change", newSet(c), newScale(c), newRestart(c), newHistory(c), newUndo(c), newPause(c), newResume(c))
	addGroup("Steer a release", newPromote(c), newAbort(c), newRetry(c))
	addGroup("Nodes", newCapacity(c), newFit(c), newDrainCheck(c))
	root.AddCommand(newVersion(c))
	c.completeFlags(root)
	return root
}

// interruptible has a signal cancel the verbs' context, so that they can clean up. A second one ends the program, as the first does for other verbs.
func interruptible(verbs ...*cobra.Command) []*cobra.Command {
	for _, verb := range verbs {
		run := verb.RunE
		verb.RunE = func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			context.AfterFunc(ctx, stop)
			cmd.SetContext(ctx)
			return run(cmd, args)
		}
	}
	return verbs
}
