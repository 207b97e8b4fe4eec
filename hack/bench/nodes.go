package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// nodeVerbs are the plugin's command lines to time. Each must succeed.
var nodeVerbs = []string{
	"capacity",
	"capacity --by=kubernetes.io/hostname -o=json",
	"fit --cpu=2 --memory=4Gi --replicas=100",
	"drain-check " + nodeName(0),
}

// benchNodes times the plugin against kubectl, which has to fetch and decode the same Noderequests.
func benchNodes(ctx context.Context, results *report) {
	r := newRig(ctx, 0)
	defer r.stop()
	progress("Creating %d nodes", limitNodes)
	counted := r.follow(ctx, &nrv1.NoderequestList{}, distinct(limitNodes, func(request *nrv1.Noderequest) bool { return request.Status.IsReady() }))
	r.createReadyNodes(ctx, limitNodes)
	r.fillFirstNode(ctx)
	r.launch(ctx)
	<-counted
	r.awaitIdle(ctx)

	baseline := r.timeCommand(ctx, localcluster.Options{}.Program("kubectl"), "get noderequests -o=json")
	for _, verb := range nodeVerbs {
		took := r.timeCommand(ctx, filepath.Join(localcluster.RepoRoot(), "bin", "kubectl-atom"), verb)
		results.addRatio(fmt.Sprintf("%s at %d nodes", verb, limitNodes), took, baseline, 1)
	}
}

// timeCommand returns the median of a few runs.
func (r *rig) timeCommand(ctx context.Context, program, args string) time.Duration {
	var times [5]time.Duration
	for i := range times {
		command := exec.CommandContext(ctx, program, append(strings.Fields(args), "--kubeconfig="+r.cluster.Kubeconfig, "--cache-dir=")...)
		command.Stderr = os.Stderr
		times[i] = timed(func() { check(command.Run()) })
	}
	return percentile(times[:], 50)
}

// createReadyNodes does the work of the kubelet and the node controller: a Node is born with a taint that says it is not ready.
func (r *rig) createReadyNodes(ctx context.Context, count int) {
	r.createNodes(ctx, 0, count)
	inParallel(count, clients, func(i int) error {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeName(i)}}
		return errors.Join(
			r.Status().Patch(ctx, node, client.RawPatch(types.MergePatchType, []byte(`{"status":{"conditions":[{"type":"Ready","status":"True"}]}}`))),
			r.Patch(ctx, node, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"taints":null}}`))),
		)
	})
}

// fillFirstNode gives it the pods of a ReplicaSet, for a drain to move.
func (r *rig) fillFirstNode(ctx context.Context) {
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: newPod(0, 0).Labels}, Spec: podTemplate().Spec}
	template.Spec.NodeName = ""
	check(r.Create(ctx, &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "app"},
		Spec:       appsv1.ReplicaSetSpec{Replicas: new(int32(podsPerNode)), Selector: &metav1.LabelSelector{MatchLabels: template.Labels}, Template: template},
	}))
	var pods corev1.PodList
	poll(ctx, time.Second, func() bool { check(r.List(ctx, &pods)); return len(pods.Items) == podsPerNode })
	for i := range pods.Items {
		check(r.SubResource("binding").Create(ctx, &pods.Items[i], &corev1.Binding{Target: corev1.ObjectReference{Name: nodeName(0)}}))
	}
}
