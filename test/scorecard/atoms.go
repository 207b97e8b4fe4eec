package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

var checkColour = []string{program, checkCommand}

func atomBecomesReady(ctx context.Context, c *cluster) error { return c.start(ctx, c.newAtom(1)) }

// wholeAppRuns has no claim, since the cluster may have no storage.
func wholeAppRuns(ctx context.Context, c *cluster) error {
	atom := c.newConfiguredAtom(1)
	spec, report := &atom.Spec, ownName()
	spec.StatefulSet = &v2.StatefulSetSpec{StatefulSetSpec: appsv1.StatefulSetSpec{Template: spec.Deployment.Template}}
	spec.Deployment, spec.HeadlessService, spec.ServiceAccount = appsv1.DeploymentSpec{}, &v2.HeadlessService{}, &v2.ServiceAccount{}
	spec.CronJobs = []v2.CronJob{{ChildMetadata: v2.ChildMetadata{Name: report}, Schedule: "@yearly", Command: checkColour}}
	if err := c.start(ctx, atom); err != nil {
		return err
	}

	var pod corev1.Pod
	var cronJob batchv1.CronJob
	if err := errors.Join(c.Get(ctx, c.key(atom.Name+"-0"), &pod), c.Get(ctx, c.key(report), &cronJob)); err != nil {
		return err
	}
	if pod.Spec.ServiceAccountName != atom.Name || pod.Spec.Subdomain != atom.Name+"-headless" {
		return fmt.Errorf("the pod's account is %q and its subdomain %q, not the Atom's", pod.Spec.ServiceAccountName, pod.Spec.Subdomain)
	}
	job := &batchv1.Job{Spec: cronJob.Spec.JobTemplate.Spec}
	if err := c.create(ctx, job); err != nil {
		return err
	}
	return await(ctx, c, c.key(job.Name), func(job *batchv1.Job) error {
		if job.Status.Succeeded == 0 {
			return fmt.Errorf("a run of the CronJob, which needs the Atom's config, has not succeeded; %d pods failed", job.Status.Failed)
		}
		return nil
	})
}

func failedBeforeHoldsRelease(ctx context.Context, c *cluster) error {
	atom := c.newConfiguredAtom(1)
	atom.Spec.Rollout = &v2.Rollout{Before: &v2.Hook{Command: checkColour}}
	if err := c.start(ctx, atom); err != nil {
		return err
	}
	if err := c.edit(ctx, atom, v2.ReasonBeforeFailed, func() { atom.Spec.ConfigMaps[0].Data[colourVariable] = "red" }); err != nil {
		return err
	}
	return c.checkRevision(ctx, atom.Name, "1")
}

func canaryAwaitsPromotion(ctx context.Context, c *cluster) error {
	atom := c.newConfiguredAtom(1)
	atom.Spec.Rollout = &v2.Rollout{Canary: &v2.Canary{
		Steps: []v2.CanaryStep{{Weight: 50}}, Check: &v2.Hook{Command: checkColour}, ScaleDownDelaySeconds: new(int32(0)),
	}}
	if err := c.start(ctx, atom); err != nil {
		return err
	}
	if err := c.edit(ctx, atom, v2.ReasonAwaitingPromotion, func() { atom.Spec.ConfigMaps[0].Data["SIZE"] = "large" }); err != nil {
		return err
	}
	if err := errors.Join(c.checkRevision(ctx, atom.Name, "1"), c.checkRevision(ctx, atom.Name+"-canary", "1")); err != nil {
		return err
	}
	promote := func() {
		metav1.SetMetaDataAnnotation(&atom.ObjectMeta, v2.PromoteAnnotation, atom.Status.Rollout.StepID)
	}
	if err := c.edit(ctx, atom, v2.ReasonRolledOut, promote); err != nil {
		return err
	}
	return c.checkRevision(ctx, atom.Name, "2")
}

// ownName is one that no other test uses.
func ownName() string { return os.Getenv("HOSTNAME") }

// newConfiguredAtom has config with which checkColour succeeds.
func (c *cluster) newConfiguredAtom(replicas int32) *v2.Atom {
	atom := c.newAtom(replicas)
	atom.Spec.ConfigMaps = []v2.ConfigMap{{ChildMetadata: v2.ChildMetadata{Name: ownName()}, Data: map[string]string{colourVariable: goodColour}}}
	atom.Spec.Deployment.Template.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{{
		ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: ownName()}},
	}}
	return atom
}

func (c *cluster) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: c.namespace, Name: name}
}

// start creates an Atom, and waits until it is Ready.
func (c *cluster) start(ctx context.Context, atom *v2.Atom) error {
	if err := c.create(ctx, atom); err != nil {
		return err
	}
	return c.awaitReason(ctx, atom, v2.ReasonRolledOut)
}

// edit sends what change does to an Atom, and waits for a reason of its Ready condition.
func (c *cluster) edit(ctx context.Context, atom *v2.Atom, reason string, change func()) error {
	patch := client.MergeFrom(atom.DeepCopy())
	change()
	if err := c.Patch(ctx, atom, patch); err != nil {
		return err
	}
	return c.awaitReason(ctx, atom, reason)
}

// awaitReason leaves the Atom with the status that it last saw.
func (c *cluster) awaitReason(ctx context.Context, atom *v2.Atom, reason string) error {
	return await(ctx, c, c.key(atom.Name), func(found *v2.Atom) error {
		atom.Status = found.Status
		ready := cmp.Or(meta.FindStatusCondition(found.Status.Conditions, "Ready"), &metav1.Condition{Reason: "unseen", Message: "it has no status"})
		if ready.Reason != reason || ready.ObservedGeneration != found.Generation {
			return fmt.Errorf("the Atom is %s, not %s: %s", ready.Reason, reason, ready.Message)
		}
		return nil
	})
}

// checkRevision checks that a Deployment serves, and how many pod templates it has had.
func (c *cluster) checkRevision(ctx context.Context, name, want string) error {
	var deployment appsv1.Deployment
	if err := c.Get(ctx, c.key(name), &deployment); err != nil {
		return err
	}
	revision, available := deployment.Annotations["deployment.kubernetes.io/revision"], deployment.Status.AvailableReplicas
	if revision != want || available == 0 {
		return fmt.Errorf("the Deployment %s has %d available pods at revision %s, and should serve revision %s", name, available, revision, want)
	}
	return nil
}
