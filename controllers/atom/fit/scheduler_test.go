package fit_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	nrv1 "github.com/atom-operator/atom-operator/api/noderequest/v1alpha1"
	"github.com/atom-operator/atom-operator/controllers/atom/fit"
	"github.com/atom-operator/atom-operator/test/harness"
)

func pick[T string | corev1.NodeSpec](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

func arrangeCluster(random *rand.Rand) {
	tainted := func(effect corev1.TaintEffect) corev1.NodeSpec {
		return corev1.NodeSpec{Taints: []corev1.Taint{{Key: "reserved", Value: "yes", Effect: effect}}}
	}
	for i := range nodeCount {
		setNode(i, pick(random, "1", "1900m", "4"), pick(random, "2", "4", "110"), pick(random,
			corev1.NodeSpec{}, corev1.NodeSpec{}, corev1.NodeSpec{}, corev1.NodeSpec{Unschedulable: true},
			tainted(corev1.TaintEffectNoSchedule), tainted(corev1.TaintEffectPreferNoSchedule)))
		for range random.IntN(3) {
			occupy(i, pick(random, "0", "100m", "700m"))
		}
	}
}

func randomPod(random *rand.Rand) string {
	return requesting(pick(random, "", "cpu: 300m", "cpu: 0.9", "cpu: 1, memory: 1Gi", "memory: 3Gi")) + pick(random, "", "",
		", resources: {limits: {cpu: 1500m}}",
		", initContainers: [{name: init, image: app, resources: {limits: {cpu: 1200m}}}]",
		", initContainers: [{name: side, image: app, restartPolicy: Always, resources: {requests: {cpu: 400m}}}]",
	) + pick(random, "", "",
		", tolerations: [{operator: Exists}]",
		", tolerations: [{key: reserved, value: 'yes'}]",
		", tolerations: [{key: reserved, value: 'no'}]",
	) + pick(random, "", "",
		", nodeSelector: {topology.kubernetes.io/zone: local-1a}",
		`, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
			{matchExpressions: [{key: topology.kubernetes.io/zone, operator: NotIn, values: [local-1a]}]}]}}}`,
	)
}

// placed counts the Atom's pods that have a node. It fails until the scheduler has judged them all.
func placed(replicas int) (count int, err error) {
	for _, pod := range pods() {
		if pod.Labels[v2.NameLabel] == "" || len(pod.Status.Conditions) == 0 {
			continue
		}
		if replicas--; pod.Spec.NodeName != "" {
			count++
		}
	}
	if replicas != 0 {
		return 0, fmt.Errorf("%d pods await the scheduler", replicas)
	}
	return count, nil
}

var shortfall = regexp.MustCompile(`(\d+) of \d+ replicas fit`)

func predicted(manifest string, replicas int) (int, error) {
	output, err := dryRun(manifest)()
	if match := shortfall.FindStringSubmatch(output); match != nil {
		return strconv.Atoi(match[1])
	}
	return replicas, err
}

// counted is predicted as `kubectl atom fit` does it.
func counted(manifest string, isStored bool) (count int, err error) {
	atom, stored, requests := &v2.Atom{}, &v2.Atom{}, &nrv1.NoderequestList{}
	err = errors.Join(yaml.Unmarshal([]byte(strings.ReplaceAll(manifest, "\t", " ")), atom), env.List(ctx, requests))
	if atom.Namespace = namespace; isStored {
		err = errors.Join(err, env.Get(ctx, client.ObjectKeyFromObject(atom), stored))
	}
	var own []*corev1.Pod
	for _, pod := range pods() {
		if pod.Labels[v2.NameLabel] != "" {
			own = append(own, &pod)
		}
	}
	app := fit.AppOf(atom, stored)
	for _, room := range fit.Place(app, requests.Items, own).Rooms {
		count += int(room.Pods)
	}
	return min(count, int(app.Replicas)), err
}

var _ = It("agrees with the scheduler on how many replicas fit", func() {
	const trials = 20
	random := harness.Random()
	for range trials {
		arrangeCluster(random)
		replicas := 1 + random.IntN(8)
		atom := manifest("v2", replicas, randomPod(random))
		Expect(env.Pipe(ctx, namespace, atom, "apply")).Error().NotTo(HaveOccurred())
		var scheduled int
		Eventually(func(g Gomega) {
			var err error
			scheduled, err = placed(replicas)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(predicted(strings.Replace(atom, "image: app", "image: new", 1), replicas)).To(Equal(scheduled), "running: %s", atom)
			g.Expect(counted(atom, true)).To(Equal(scheduled), "running, from Noderequests: %s", atom)
		}).Should(Succeed())

		Expect(env.Pipe(ctx, namespace, atom, "delete")).Error().NotTo(HaveOccurred())
		Eventually(pods).ShouldNot(ContainElement(HaveField("Labels", HaveKey(v2.NameLabel))))
		Eventually(predicted).WithArguments(atom, replicas).Should(Equal(scheduled), "new: %s", atom)
		Eventually(counted).WithArguments(atom, false).Should(Equal(scheduled), "new, from Noderequests: %s", atom)
		empty()
	}
})
