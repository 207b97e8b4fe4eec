package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/release"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
)

func newRestart(c *cli) *cobra.Command {
	e := newEditor(c, "restarted")
	return e.command(&cobra.Command{
		Use:   "restart NAME",
		Short: "Replace an app's pods, in a rollout",
		Example: `  # Restart an app, and follow the rollout
  kubectl atom restart shop
  kubectl atom status shop --watch`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return e.edit(cmd, args[0], restart) },
	})
}

func restart(atom *draft) error {
	template := podtemplate.Of(atom.Atom)
	switch {
	case template == nil:
		return fmt.Errorf("%s has only CronJobs, and so nothing to restart", atom.Name)
	case atom.Status.Rollback != nil:
		return fmt.Errorf("%s was rolled back, so a restart would try the failed template again; "+
			"run `kubectl atom retry %[1]s` for that, or first `kubectl atom undo %[1]s` to keep what runs", atom.Name)
	}
	if set := atom.Spec.StatefulSet; set != nil && set.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType {
		atom.remarkf("The update strategy is OnDelete, so a pod restarts only when you delete it")
	}
	if atom.Spec.Deployment.Paused {
		atom.remarkf("spec.deployment.paused holds the restart back")
	}
	if release.PhaseOf(atom.Atom) == v2.RolloutFailed {
		atom.remarkf("This restarts the revision that runs; `kubectl atom retry %s` tries the failed one again", atom.Name)
	}
	now := time.Now()
	// The operator ignores a restart that is earlier than the last, which another clock may have timed.
	if last, err := time.Parse(time.RFC3339, template.Annotations[render.RestartedAt]); err == nil && !now.After(last) {
		now = last.Add(time.Nanosecond)
	}
	metav1.SetMetaDataAnnotation(&template.ObjectMeta, render.RestartedAt, now.UTC().Format(time.RFC3339Nano))
	return nil
}
