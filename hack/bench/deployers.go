package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/history"
)

// deployer is a way to run apps.
type deployer interface {
	fmt.Stringer
	create(ctx context.Context, atom *v2.Atom) error
	setImage(ctx context.Context, atom *v2.Atom, image string) error
	// rolledOut closes once so many apps run the image.
	rolledOut(ctx context.Context, count int, image string) <-chan struct{}
}

func imageOf(deployment *appsv1.DeploymentSpec) string {
	return deployment.Template.Spec.Containers[0].Image
}

func imagePatch(specPath, image string) client.Patch {
	return client.RawPatch(types.JSONPatchType, fmt.Appendf(nil, `[{"op":"replace","path":"%s/template/spec/containers/0/image","value":%q}]`, specPath, image))
}

// metadataOf stands for an Atom in a request whose answer is not needed.
func metadataOf(atom *v2.Atom) *metav1.PartialObjectMetadata {
	object := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: atom.Namespace, Name: atom.Name}}
	object.SetGroupVersionKind(v2.GroupVersion.WithKind("Atom"))
	return object
}

func deploymentOf(atom *v2.Atom) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: atom.Namespace, Name: atom.Name}}
}

// withAtoms leaves all but the Atoms to the operator.
type withAtoms struct{ *rig }

func (withAtoms) String() string { return "the operator" }

func (d withAtoms) create(ctx context.Context, atom *v2.Atom) error {
	return d.Create(ctx, atom.DeepCopy())
}

func (d withAtoms) setImage(ctx context.Context, atom *v2.Atom, image string) error {
	return d.Patch(ctx, metadataOf(atom), imagePatch("/spec/deployment", image))
}

func (d withAtoms) rolledOut(ctx context.Context, count int, image string) <-chan struct{} {
	return d.follow(ctx, &v2.AtomList{}, distinct(count, func(atom *v2.Atom) bool { return isReady(atom) && imageOf(&atom.Spec.Deployment) == image }))
}

func isReady(atom *v2.Atom) bool {
	return atom.Status.ObservedGeneration == atom.Generation && meta.IsStatusConditionTrue(atom.Status.Conditions, "Ready")
}

// bare writes an app's objects itself. It is the baseline.
type bare struct{ *rig }

func (bare) String() string { return "a bare client" }

func (d bare) create(ctx context.Context, atom *v2.Atom) (err error) {
	for _, object := range plainObjects(atom) {
		err = errors.Join(err, d.Create(ctx, object))
	}
	return err
}

func (d bare) setImage(ctx context.Context, atom *v2.Atom, image string) error {
	return d.Patch(ctx, deploymentOf(atom), imagePatch("/spec", image))
}

func (d bare) rolledOut(ctx context.Context, count int, image string) <-chan struct{} {
	return d.follow(ctx, &appsv1.DeploymentList{}, distinct(count, func(deployment *appsv1.Deployment) bool {
		status, wanted := deployment.Status, *deployment.Spec.Replicas
		return imageOf(&deployment.Spec) == image && status.ObservedGeneration == deployment.Generation &&
			status.Replicas == wanted && status.UpdatedReplicas == wanted && status.AvailableReplicas == wanted
	}))
}

// floor adds to the baseline only requests that the operator's promises need: the Atom's write, a dry run of each object that changes,
// and a status. A release also has its record, and a status and an Event at each end. It reads nothing, and calls no admission webhook.
type floor struct {
	bare
	status client.Patch
}

// newFloor leaves the operator only converting. It takes an Atom with the status to write.
func newFloor(ctx context.Context, r *rig, ready *v2.Atom) floor {
	r.startOperator(ctx, "--controllers=atom", "--watch-namespaces="+metav1.NamespacePublic)
	var mutating admissionregistrationv1.MutatingWebhookConfiguration
	var validating admissionregistrationv1.ValidatingWebhookConfiguration
	check(errors.Join(r.DeleteAllOf(ctx, &mutating), r.DeleteAllOf(ctx, &validating)))
	check(r.cluster.Await(ctx, "admission to end", func(ctx context.Context) error {
		unchecked := minimalAtom(-1)
		unchecked.Spec.Deployment.Template.Spec.Containers[0].Name = "No Name"
		return r.Create(ctx, unchecked, client.DryRunAll)
	}))
	return floor{bare{r}, client.RawPatch(types.MergePatchType, must(json.Marshal(v2.Atom{Status: ready.Status})))}
}

func (floor) String() string { return "the fewest requests" }

// dryRun tries an app's objects all at once, as admission does.
func (d floor) dryRun(ctx context.Context, objects []client.Object) error {
	var group errgroup.Group
	for _, object := range objects {
		group.Go(func() error { return d.Create(ctx, object, client.DryRunAll) })
	}
	return group.Wait()
}

func (d floor) create(ctx context.Context, atom *v2.Atom) error {
	return errors.Join(
		d.dryRun(ctx, plainObjects(atom)),
		withAtoms{d.rig}.create(ctx, atom),
		d.bare.create(ctx, atom),
		d.Status().Patch(ctx, metadataOf(atom), d.status),
	)
}

func (d floor) setImage(ctx context.Context, atom *v2.Atom, image string) error {
	deployment := deploymentOf(atom)
	check(d.Patch(ctx, deployment, imagePatch("/spec", image), client.DryRunAll))
	return errors.Join(
		withAtoms{d.rig}.setImage(ctx, atom, image),
		d.Create(ctx, must(history.NewObject(atom, deployment, history.Revision{Number: 1, Template: atom.Spec.Deployment.Template}))),
		d.bare.setImage(ctx, atom, image),
		d.announce(ctx, atom, v2.ReasonRollingOut),
		d.announce(ctx, atom, v2.ReasonRolledOut),
	)
}

func (d floor) announce(ctx context.Context, atom *v2.Atom, reason string) error {
	return errors.Join(
		d.Status().Patch(ctx, metadataOf(atom), client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status":{"summary":{"status":%q}}}`, reason))),
		d.Create(ctx, &corev1.Event{
			ObjectMeta:     metav1.ObjectMeta{Namespace: atom.Namespace, GenerateName: atom.Name},
			InvolvedObject: corev1.ObjectReference{Kind: "Atom", Namespace: atom.Namespace, Name: atom.Name}, Reason: reason,
		}),
	)
}
