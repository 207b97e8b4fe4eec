package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/kubectl/pkg/cmd/logs"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"k8s.io/kubectl/pkg/cmd/util/podcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

const jobDeletionTimeout = 10 * time.Second

type runOptions struct {
	*cli
	container    string
	keep         bool
	startTimeout time.Duration
	dryRun       cmdutil.DryRunStrategy
	print        *genericclioptions.PrintFlags
}

func newRun(c *cli) *cobra.Command {
	o := &runOptions{cli: c, print: genericclioptions.NewPrintFlags("").WithTypeSetter(scheme.Scheme).WithDefaultOutput("yaml")}
	cmd := &cobra.Command{
		Use:   "run NAME -- COMMAND [ARG...]",
		Short: "Run a command once, in a new pod like the app's",
		Long: `Run a command as a Job, with the image, config, account and volumes of the app's workload. Its pod gets no traffic.

The command's output is streamed, and its exit code returned. The Job is deleted when it ends or you interrupt.`,
		Example: `  # Migrate the database
  kubectl atom run shop -- ./manage.py migrate

  # Only print the Job
  kubectl atom run shop --dry-run=client -- ./manage.py migrate`,
		Args:              nameAndCommand,
		ValidArgsFunction: c.completeAtom,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if o.dryRun, err = cmdutil.GetDryRunStrategy(cmd); err != nil {
				return err
			}
			if o.dryRun == cmdutil.DryRunNone && cmd.Flags().Changed("output") {
				return errors.New("--output needs --dry-run, since stdout is otherwise the command's")
			}
			if o.startTimeout <= 0 {
				return errors.New("--start-timeout must be more than zero")
			}
			return o.run(cmd.Context(), args[0], args[1:])
		},
	}
	cmd.Flags().StringVarP(&o.container, "container", "c", "", "The container to run the command in, if not the pod's default one")
	cmd.Flags().BoolVar(&o.keep, "keep", false, "Leave the Job, even if interrupted; it goes a day after it has ended")
	cmd.Flags().DurationVar(&o.startTimeout, "start-timeout", 5*time.Minute, "How long the command may take to start")
	addDryRunFlag(cmd)
	o.print.AddFlags(cmd)
	return cmd
}

func (o *runOptions) run(ctx context.Context, name string, command []string) error {
	printer, err := o.print.ToPrinter()
	if err != nil {
		return err
	}
	kube, atom, err := o.connectTo(ctx, name)
	if err != nil {
		return err
	}
	job, err := o.jobFor(ctx, kube, atom, command)
	if err != nil {
		return err
	}
	if o.dryRun == cmdutil.DryRunServer {
		if err := kube.Create(ctx, job, client.DryRunAll); err != nil {
			return err
		}
	}
	if o.dryRun != cmdutil.DryRunNone {
		return printer.PrintObj(job, o.Out)
	}
	// An interrupted request could leave a Job whose name nobody knows.
	if err := kube.Create(context.WithoutCancel(ctx), job); err != nil {
		return err
	}
	defer o.cleanUp(ctx, kube, job)
	if err = o.attend(ctx, kube, job); ctx.Err() != nil {
		return exitInterrupted
	}
	return err
}

// asTyped keeps the kubelet from expanding what the user's shell has left.
var asTyped = strings.NewReplacer("$$", "$$$$", "$(", "$$(")

func (o *runOptions) jobFor(ctx context.Context, kube *cluster, atom *v2.Atom, command []string) (*batchv1.Job, error) {
	app, err := kube.appPods(ctx, atom)
	if err != nil {
		return nil, err
	}
	// An init container cannot be the Job's.
	choice := &corev1.Pod{Spec: corev1.PodSpec{Containers: app.Template.Spec.Containers}}
	if found, _ := podcmd.FindContainerByName(choice, o.container); found == nil && o.container != "" {
		return nil, fmt.Errorf("%s has no container %q; choose from %s", atom.Name, o.container, podcmd.AllContainerNames(choice))
	}
	if release.IsHeld(atom) {
		o.remarkf("The command gets the revision that runs, not the one that spec.rollout holds back.")
	}
	for i := range command {
		command[i] = asTyped.Replace(command[i])
	}
	return render.OneOffJob(atom, app.Selector, app.Template, o.container, command), nil
}

// attend streams the command's output, and returns its exit code.
func (o *runOptions) attend(ctx context.Context, kube *cluster, job *batchv1.Job) error {
	core, err := corev1client.NewForConfig(kube.config)
	if err != nil {
		return err
	}
	pod, err := o.awaitStart(ctx, kube, job)
	if err != nil {
		return err
	}
	container := commandContainer(job)
	output := core.Pods(pod.Namespace).GetLogs(pod.Name, &corev1.PodLogOptions{Container: container, Follow: true})
	if err := logs.DefaultConsumeRequest(ctx, output, o.Out); err != nil && ctx.Err() == nil {
		o.remarkf("The output of pod/%s is cut off; waiting for the command to end: %v", pod.Name, err)
	}
	return watchUntil(ctx, kube, &corev1.Pod{}, &corev1.PodList{}, func(pods []*corev1.Pod) (bool, error) {
		if len(pods) == 0 {
			return true, fmt.Errorf("pod %s was deleted before its exit code could be read", pod.Name)
		}
		switch exit := containerStatus(pods[0], container).State.Terminated; {
		case exit == nil && pods[0].Status.Phase == corev1.PodFailed:
			return true, podFailed(pods[0])
		case exit == nil || exit.ExitCode == 0:
			return exit != nil, nil
		default:
			if exit.Reason != "Error" {
				o.remarkf("The command was ended: %s", exit.Reason)
			}
			return true, exitCode(exit.ExitCode)
		}
	}, client.InNamespace(pod.Namespace), client.MatchingFields{metav1.ObjectNameField: pod.Name})
}

func commandContainer(job *batchv1.Job) string { return job.Spec.Template.Spec.Containers[0].Name }

func (o *runOptions) cleanUp(ctx context.Context, kube *cluster, job *batchv1.Job) {
	if o.keep {
		o.remarkf("Kept job/%s.", job.Name)
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), jobDeletionTimeout)
	defer cancel()
	if err := kube.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground)); client.IgnoreNotFound(err) != nil {
		o.remarkf("Warning: job/%s is left: %v", job.Name, err)
	}
}
