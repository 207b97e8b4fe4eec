package main

import (
	"context"
	"fmt"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers"
	"github.com/atom-operator/atom-operator/hack/localcluster"
)

var atomCRD = &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "atoms.apps.atom"}}

func benchMigration(ctx context.Context, results *report) {
	const count = manyAtoms
	r := newRig(ctx, 0)
	defer r.stop()
	l := r.spreadAtoms(ctx)
	r.createAtoms(ctx, l)
	workers := controllers.DefaultOptions().MaxConcurrentReconciles
	rewrite := func() {
		inParallel(count, workers, func(i int) error {
			return r.Status().Patch(ctx, metadataOf(l.atoms[i]), client.RawPatch(types.MergePatchType, []byte("{}")))
		})
	}
	// prepare leaves the Atoms stored as v1, as an upgrade finds them, and an operator that only converts.
	prepare := func() {
		progress("Storing the Atoms as v1")
		r.startOperator(ctx, "--migration-delay=24h")
		r.setStorage(ctx, "v1")
		rewrite()
		r.checkStored(ctx, "v1", count)
		r.setStorage(ctx, "v2")
	}

	prepare()
	r.startOperator(ctx, "--migration-delay=24h")
	baseline := metered("Rewriting them with a bare client", rewrite)
	r.checkStored(ctx, "v2", count)

	prepare()
	// The delay lets the operator finish starting, as the baseline's had. The clock starts with the first rewrite.
	trimmed := r.follow(ctx, &apiextensionsv1.CustomResourceDefinitionList{},
		distinct(1, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return len(crd.Status.StoredVersions) == 1 }))
	r.startOperator(ctx, "--migration-rate=0", "--migration-delay=1m")
	// A watch on Atoms that began earlier would not outlive the restart of their conversion.
	<-r.follow(ctx, &v2.AtomList{}, func(client.Object) bool { return true })
	results.addRatio(fmt.Sprintf("migrating %d Atoms", count), metered("Migrating them", func() { <-trimmed }), baseline, 1.25)
	r.checkStored(ctx, "v2", count)
}

func (r *rig) setStorage(ctx context.Context, version string) {
	patch := fmt.Sprintf(`[{"op":"add","path":"/spec/versions/0/storage","value":%t},{"op":"add","path":"/spec/versions/1/storage","value":%t}]`,
		version == "v1", version == "v2")
	check(r.Patch(ctx, atomCRD.DeepCopy(), client.RawPatch(types.JSONPatchType, []byte(patch))))
	// The API server ends its watches five seconds after such a change, and all who watch then list again.
	time.Sleep(10 * time.Second)
	r.awaitIdle(ctx)
}

func (r *rig) checkStored(ctx context.Context, version string, count int) {
	if stored := must(localcluster.StoredAs(ctx, r.cluster.EtcdURL, "apps.atom/atoms")); stored["apps.atom/"+version] != count {
		check(fmt.Errorf("%d Atoms should be stored as %s, but etcd has %v", count, version, stored))
	}
}
