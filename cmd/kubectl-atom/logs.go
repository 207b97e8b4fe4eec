package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/kubectl/pkg/cmd/logs"
	"k8s.io/kubectl/pkg/cmd/util/podcmd"
	"k8s.io/kubectl/pkg/util/podutils"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// logsOptions does not use LogsOptions.RunLogs, which stops at the first pod that has no log and knows only the pods that it began with.
type logsOptions struct {
	*cli
	asked logs.LogsOptions
	pods  corev1client.PodInterface
	// output keeps the lines of different pods apart.
	output sync.Mutex
}

func newLogs(c *cli) *cobra.Command {
	o := &logsOptions{cli: c}
	cmd := &cobra.Command{
		Use:   "logs NAME",
		Short: "Print the logs of all of an app's pods",
		Long: `Print the logs of all of an app's pods, a canary's included, each line after its pod and container.
For an Atom that has only CronJobs, they are its Jobs' pods.`,
		Example: `  # Follow all pods, and those that start later
  kubectl atom logs shop -f --tail=10

  # See why they crashed
  kubectl atom logs shop --previous`,
		ValidArgsFunction: c.completeAtom,
		Args:              takes(cobra.ExactArgs(1)),
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0]) },
	}
	flags := cmd.Flags()
	flags.BoolVarP(&o.asked.Follow, "follow", "f", false, "Go on until interrupted, with pods and containers that start later too")
	flags.BoolVarP(&o.asked.Previous, "previous", "p", false, "Print the logs from before each container's last restart")
	flags.StringVarP(&o.asked.Container, "container", "c", "", "The container, if not the pod's default one")
	flags.BoolVar(&o.asked.AllContainers, "all-containers", false, "Print every container's log, init containers' too")
	flags.Int64Var(&o.asked.Tail, "tail", -1, "Print only so many of each log's last lines; -1 is all")
	flags.DurationVar(&o.asked.SinceSeconds, "since", 0, "Print only lines that are newer than this, such as 10m")
	flags.BoolVar(&o.asked.Timestamps, "timestamps", false, "Put the time before each line")
	cmd.MarkFlagsMutuallyExclusive("follow", "previous")
	return cmd
}

func (o *logsOptions) run(ctx context.Context, name string) error {
	request, err := o.asked.ToLogOptions()
	o.asked.Options = request
	if err := errors.Join(err, o.asked.Validate()); err != nil {
		return err
	}
	kube, atom, err := o.connectTo(ctx, name)
	if err != nil {
		return err
	}
	core, err := corev1client.NewForConfig(kube.config)
	if err != nil {
		return err
	}
	o.pods = core.Pods(kube.namespace)
	sources, whyNone, err := logSourcesOf(ctx, kube, atom)
	if err != nil {
		return err
	}
	pods, err := listLogPods(ctx, kube, sources)
	if err != nil {
		return err
	}
	if len(pods) > 0 && !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return len(o.containersOf(pod)) > 0 }) {
		return fmt.Errorf("no pod has a container %q; choose from %s", o.asked.Container, podcmd.AllContainerNames(pods[0]))
	}
	if len(pods) == 0 {
		o.remarkf("%s", whyNone)
	}
	if o.asked.Follow {
		watches, ctx := errgroup.WithContext(ctx)
		for _, source := range sources {
			watches.Go(func() error { return o.follow(ctx, kube, source, *request) })
		}
		return watches.Wait()
	}
	return o.printAll(ctx, pods, *request)
}

// printAll answers no unless some log could be read.
func (o *logsOptions) printAll(ctx context.Context, pods []*corev1.Pod, request corev1.PodLogOptions) error {
	var answer error = exitNo
	awaited := "started"
	if request.Previous {
		awaited = "restarted"
	}
	for _, pod := range pods {
		for _, request.Container = range o.containersOf(pod) {
			if !hasLog(containerStatus(pod, request.Container), request.Previous) {
				o.remarkf("pod/%s/%s has not %s.", pod.Name, request.Container, awaited)
				continue
			}
			switch err := o.print(ctx, pod, request); {
			case err == nil:
				answer = nil
			case ctx.Err() != nil:
				return exitInterrupted
			case apierrors.IsForbidden(err):
				return err
			default:
				o.remarkf("pod/%s/%s: %v", pod.Name, request.Container, err)
				if answer != nil {
					answer = exitError
				}
			}
		}
	}
	return answer
}

// follow streams each run of each container once.
func (o *logsOptions) follow(interruptible context.Context, kube *cluster, source logSource, request corev1.PodLogOptions) error {
	var streams sync.WaitGroup
	defer streams.Wait()
	ctx, cancel := context.WithCancelCause(interruptible)
	defer cancel(nil)
	stream := func(pod *corev1.Pod, request corev1.PodLogOptions) {
		streams.Go(func() {
			if err := o.print(ctx, pod, request); apierrors.IsForbidden(err) {
				cancel(err)
			} else if err != nil && ctx.Err() == nil {
				o.remarkf("pod/%s/%s: %v", pod.Name, request.Container, err)
			}
		})
	}
	begun := sets.New[string]()
	err := watchUntil(ctx, kube, &corev1.Pod{}, &corev1.PodList{}, func(pods []*corev1.Pod) (bool, error) {
		pods, err := source.own(pods)
		for _, pod := range pods {
			for _, request.Container = range o.containersOf(pod) {
				status := containerStatus(pod, request.Container)
				if run := fmt.Sprint(pod.UID, "/", status.Name, "/", status.RestartCount); hasLog(status, false) && !begun.Has(run) {
					begun.Insert(run)
					stream(pod, request)
				}
			}
		}
		// All that a later container prints is news.
		request.TailLines = nil
		return false, err
	}, client.InNamespace(kube.namespace), client.MatchingLabelsSelector{Selector: source.selector})
	if errors.Is(err, context.Cause(interruptible)) {
		return nil
	}
	return err
}

func hasLog(status corev1.ContainerStatus, previous bool) bool {
	return status.LastTerminationState.Terminated != nil || !previous && (status.State.Running != nil || status.State.Terminated != nil)
}

// containersOf is empty for a pod of a revision that lacks the container.
func (o *logsOptions) containersOf(pod *corev1.Pod) (names []string) {
	if o.asked.AllContainers {
		podutils.VisitContainers(&pod.Spec, podutils.AllContainers, func(container *corev1.Container, _ podutils.ContainerType) bool {
			names = append(names, container.Name)
			return true
		})
	} else if container, err := podcmd.FindOrDefaultContainerByName(pod, o.asked.Container, true, io.Discard); err == nil {
		names = []string{container.Name}
	}
	return names
}

func (o *logsOptions) print(ctx context.Context, pod *corev1.Pod, request corev1.PodLogOptions) error {
	out := linePrefixer{o.Out, &o.output, fmt.Sprintf("[pod/%s/%s] ", pod.Name, request.Container)}
	return logs.DefaultConsumeRequest(ctx, o.pods.GetLogs(pod.Name, &request), out)
}

// linePrefixer must be given a line at a time.
type linePrefixer struct {
	out    io.Writer
	lock   *sync.Mutex
	prefix string
}

func (w linePrefixer) Write(line []byte) (int, error) {
	if len(line) == 0 {
		return 0, nil
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	// A log's last line may lack its end.
	_, err := fmt.Fprintf(w.out, "%s%s\n", w.prefix, bytes.TrimSuffix(line, []byte("\n")))
	return len(line), err
}
