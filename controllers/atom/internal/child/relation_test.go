package child_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/child"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/fixture"
	"github.com/atom-operator/atom-operator/controllers/atom/ownership"
)

func TestRelation(t *testing.T) {
	controller := func(kind, name string, uid types.UID) []metav1.OwnerReference {
		return []metav1.OwnerReference{{APIVersion: v2.GroupVersion.String(), Kind: kind, Name: name, UID: uid, Controller: new(true)}}
	}
	ours := map[string]string{v2.NameLabel: "web"}
	for name, tc := range map[string]struct {
		live           metav1.ObjectMeta
		want, adopting child.Relation
	}{
		"controlled":        {metav1.ObjectMeta{OwnerReferences: controller("Atom", "web", "atom")}, child.Owned, child.Owned},
		"being deleted":     {metav1.ObjectMeta{OwnerReferences: controller("Atom", "web", "atom"), DeletionTimestamp: &metav1.Time{}}, child.Terminating, child.Terminating},
		"an earlier Atom's": {metav1.ObjectMeta{OwnerReferences: controller("Atom", "web", "earlier")}, child.Terminating, child.Terminating},
		"another's":         {metav1.ObjectMeta{OwnerReferences: controller("Other", "web", "other"), Labels: ours}, child.Foreign, child.Foreign},
		"restored":          {metav1.ObjectMeta{Labels: ours}, child.Orphaned, child.Orphaned},
		"nobody's":          {metav1.ObjectMeta{}, child.Foreign, child.Adoptable},
	} {
		t.Run(name, func(t *testing.T) {
			g, atom, live := NewWithT(t), fixture.Atom(), &corev1.Service{ObjectMeta: tc.live}
			g.Expect(child.RelationOf(atom, live)).To(Equal(tc.want))
			atom.Annotations[v2.AdoptAnnotation] = "true"
			g.Expect(child.RelationOf(atom, live)).To(Equal(tc.adopting))
		})
	}
}

func TestTakingBack(t *testing.T) {
	applied := []metav1.ManagedFieldsEntry{{Manager: ownership.Manager, Operation: metav1.ManagedFieldsOperationApply}}
	later := metav1.NewTime(fixture.Now.Add(time.Hour))
	for name, tc := range map[string]struct {
		live               metav1.ObjectMeta
		wasChild           bool
		onceSpecIsObserved child.Relation
	}{
		"the Atom's own name":     {metav1.ObjectMeta{Name: "web", CreationTimestamp: later}, true, child.Orphaned},
		"applied by the operator": {metav1.ObjectMeta{Name: "web-a", CreationTimestamp: later, ManagedFields: applied}, true, child.Orphaned},
		"there before the Atom":   {metav1.ObjectMeta{Name: "web-a", CreationTimestamp: metav1.NewTime(fixture.Now)}, false, child.Orphaned},
		"come after admission":    {metav1.ObjectMeta{Name: "web-a", CreationTimestamp: later}, false, child.Foreign},
	} {
		t.Run(name, func(t *testing.T) {
			g, atom, live := NewWithT(t), fixture.Atom(), &corev1.Service{ObjectMeta: tc.live}
			atom.CreationTimestamp, live.Labels = metav1.NewTime(fixture.Now), map[string]string{v2.NameLabel: "web"}
			g.Expect(child.WasChild(atom, live)).To(Equal(tc.wasChild))
			g.Expect(child.RelationOf(atom, live)).To(Equal(child.Orphaned))
			atom.Status.ObservedGeneration = atom.Generation
			g.Expect(child.RelationOf(atom, live)).To(Equal(tc.onceSpecIsObserved))
		})
	}
}

func TestOnlyAnotherToolsMarkHasAnOrphanAdoptedAnew(t *testing.T) {
	const instance = "app.kubernetes.io/instance"
	g, atom := NewWithT(t), fixture.Atom()
	atom.Annotations[v2.AdoptAnnotation] = "true"
	live, ref := fixture.Live(atom), fixture.Ref("Deployment", atom.Name)
	replacesApplier := func() bool {
		children, err := child.NewSet(atom, child.Render(atom, live), live)
		g.Expect(err).NotTo(HaveOccurred())
		return children.Find(ref).ReplacesApplier
	}
	live[ref].SetOwnerReferences(nil)
	g.Expect(replacesApplier()).To(BeFalse())
	live[ref].GetLabels()[instance] = "shop"
	g.Expect(replacesApplier()).To(BeTrue())
	atom.Spec.DeploymentMetadata = &v2.ChildMetadata{Labels: map[string]string{instance: "shop"}}
	g.Expect(replacesApplier()).To(BeFalse())
}
