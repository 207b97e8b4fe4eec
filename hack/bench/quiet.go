package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// benchQuiet runs every sample, takes some through a release, and then counts writes.
func benchQuiet(ctx context.Context, results *report) {
	r := newRig(ctx, 3)
	defer r.stop()
	r.installAddons(ctx)
	r.startOperator(ctx)
	count := r.runSamples(ctx)
	r.releaseSamples(ctx)
	// Longer than any of the operator's timers.
	const settle = 40 * time.Second
	time.Sleep(settle)

	progress("Watching a converged minute")
	before := r.sent(ctx, "")
	time.Sleep(time.Minute)
	results.add("writes in a converged minute", r.sent(ctx, "")-before, 0, "", fmt.Sprintf("%d Atoms; Events and refused writes count too", count))

	reviews := r.reviews(ctx)
	r.launch(ctx)
	poll(ctx, time.Second, func() bool { return r.reconciles(ctx) >= float64(count) })
	time.Sleep(settle)
	results.add("writes after a restart", r.sent(ctx, "")-(r.reviews(ctx)-reviews), 0, "", "")
}

func (r *rig) kubectl(ctx context.Context, args ...string) { must(r.cluster.Kubectl(ctx, "", args...)) }

func (r *rig) installAddons(ctx context.Context) {
	gateway := strings.TrimSpace(string(must(exec.CommandContext(ctx, "go", "list", "-m", "-f={{.Dir}}", "sigs.k8s.io/gateway-api").Output())))
	r.kubectl(ctx, "create", "-f", filepath.Join(gateway, "config/crd/standard/gateway.networking.k8s.io_httproutes.yaml"),
		"-f", filepath.Join(localcluster.RepoRoot(), "controllers/atom/testdata/podmonitors.yaml"))
	r.kubectl(ctx, "wait", "crd", "--all", "--for=condition=Established")
}

// runSamples returns the number of Atoms, once all are Ready.
func (r *rig) runSamples(ctx context.Context) int {
	progress("Running the samples")
	samples := filepath.Join(localcluster.RepoRoot(), "config/samples")
	r.kubectl(ctx, "label", "namespace/default", "team=storefront")
	for _, pattern := range []string{"apps_*.yaml", "*/apps_*.yaml", "custom_*.yaml", "*/custom_*.yaml"} {
		for _, file := range must(filepath.Glob(filepath.Join(samples, pattern))) {
			r.kubectl(ctx, "apply", "-f", file)
		}
	}
	check(r.Create(ctx, &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "simulated"}, Spec: corev1.PersistentVolumeSpec{
		AccessModes: claimSpec().AccessModes, Capacity: claimSpec().Resources.Requests,
		PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/simulated"}},
	}}))
	r.kubectl(ctx, "patch", "atom/blog", "--type=merge", `--patch={"spec":{"deletionPolicy":"Orphan"}}`)
	r.kubectl(ctx, "wait", "atoms", "--all", "--for=condition=Ready", "--timeout=2m")
	var atoms v2.AtomList
	check(r.List(ctx, &atoms))
	return len(atoms.Items)
}

// releaseSamples leaves one with a reload behind it, one with a release, and one with a canary that awaits promotion.
func (r *rig) releaseSamples(ctx context.Context) {
	progress("Releasing some of them")
	r.kubectl(ctx, "create", "configmap", "shared", "--from-literal=A=b")
	for _, name := range []string{"notes", "news"} {
		check(withAtoms{r}.setImage(ctx, &v2.Atom{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name}}, "nginx:1.28"))
	}
	r.kubectl(ctx, "wait", "atom/news", "--for=jsonpath={.status.conditions[?(@.type==\"Ready\")].reason}="+v2.ReasonAwaitingPromotion, "--timeout=5m")
}
