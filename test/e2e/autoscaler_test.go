//go:build e2e

package e2e_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// autoscaledAtom answers with its version, after 10 ms of CPU time on a machine of any speed.
const autoscaledAtom = `
apiVersion: apps.atom/v2
kind: Atom
metadata: {name: %[1]s}
spec:
	%[3]s
	configMaps:
		- name: %[1]s
			data:
				index.cgi: |
					#!/bin/sh
					until read -r stat </proc/self/stat; set -- $stat; [ $((${14} + ${15})) -gt 0 ]; do :; done
					printf 'Content-Type: text/plain\r\n\r\n%[2]s'
	service: {ports: [{port: 80, targetPort: http}]}
	rollout: {canary: {steps: [{weight: 50}], scaleDownDelaySeconds: 2}}
	deployment:
		%[4]s
		template:
			spec:
				volumes: [{name: cgi, configMap: {name: %[1]s, defaultMode: 0555}}]
				containers:
					- name: web
						image: busybox:1.36.0
						command: [sh, -ec, 'trap exit TERM; httpd -p 3000 -h /www; sleep 86400 & wait']
						volumeMounts: [{name: cgi, mountPath: /www/cgi-bin}]
						ports: [{name: http, containerPort: 3000}]
						resources: {requests: {cpu: 20m}, limits: {cpu: 200m}}
						readinessProbe: {tcpSocket: {port: http}, periodSeconds: 2, timeoutSeconds: 10}
						lifecycle: {preStop: {sleep: {seconds: 5}}}`

// By default an autoscaler waits for five minutes before it scales down.
const autoscalerLimits = "maxReplicas: 3, behavior: {scaleDown: {stabilizationWindowSeconds: 0}}"

const autoscalerOfAtom = `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: external}, spec: {` + autoscalerLimits + `,
	scaleTargetRef: {apiVersion: apps.atom/v2, kind: Atom, name: external},
	metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]}}`

// autoscaledApps run side by side, since each change of load takes most of a minute to reach an autoscaler.
//
//   - plain is scaled with no canary, and has a whole release at the peak;
//   - routed is scaled during a canary that has a weight in an HTTPRoute;
//   - pooled is scaled during a canary that shares its Service;
//   - external is as pooled, but has an autoscaler of the user's, which is aimed at the Atom.
type autoscaledApps struct{ scope }

func scaleUnderLoad() {
	Expect(tryKubectl("top", "nodes")).Error().NotTo(HaveOccurred(), "the cluster needs metrics-server")
	a := autoscaledApps{scope{newNamespace("e2e-autoscaler")}}
	inCanary := []string{"routed", "pooled", "external"}
	a.release("v1", append(inCanary, "plain")...)
	apply(a.namespace, autoscalerOfAtom)
	a.waitUntilReady("atoms", "--all")
	changes := runInBackground("kubectl", "-n", a.namespace, "get", "deployments", "--watch", `-o=jsonpath={.metadata.name} {.spec.replicas}{"\n"}`)

	By("starting canaries")
	a.release("v2", inCanary...)
	a.await("AwaitingPromotion", inCanary...)
	a.awaitSizes("external=1 external-canary=1 plain=1 pooled=1 pooled-canary=1 routed=1 routed-canary=1")

	answers := a.underLoad(func() {
		const peak = "external=3 external-canary=3 plain=3 pooled=3 pooled-canary=3 routed=3 routed-canary=2"
		a.awaitSizes(peak)

		By("releasing at the peak")
		a.release("v2", "plain")
		a.await("AwaitingPromotion", "plain")
		a.promote("plain")
		a.awaitSizes(peak)
	})
	for name, got := range answers {
		got.expectNoFailure("requests to " + name)
		Expect(got.answers).To(And(HaveKey("v1"), HaveKey("v2")), name)
	}

	By("ending the load")
	a.awaitSizes("external=1 external-canary=1 plain=1 pooled=1 pooled-canary=1 routed=1 routed-canary=1")
	a.await("AwaitingPromotion", inCanary...)
	a.promote(inCanary...)
	a.awaitSizes("external=1 plain=1 pooled=1 routed=1")

	a.expectNoRepairs()
	for _, name := range []string{"plain", "routed", "pooled"} {
		a.expectOnlyAutoscaled(changes, name)
	}
}

func (a autoscaledApps) release(version string, names ...string) {
	GinkgoHelper()
	for _, name := range names {
		fields, replicas := "autoscaling: {targetCPUUtilizationPercentage: 50, "+autoscalerLimits+"}", ""
		switch name {
		case "routed":
			fields += fmt.Sprintf("\n\troute: {hosts: [%s], gateway: {name: %q, namespace: %q}}", blogSite, gateway.name, gateway.namespace)
		case "external":
			fields, replicas = "", "replicas: 1"
		}
		apply(a.namespace, fmt.Sprintf(autoscaledAtom, name, version, fields, replicas))
	}
}

func (a autoscaledApps) await(reason string, names ...string) {
	GinkgoHelper()
	for _, name := range names {
		Eventually(a.atomReason(name)).Should(Equal(reason), name)
	}
}

func (a autoscaledApps) promote(names ...string) {
	GinkgoHelper()
	for _, name := range names {
		kubectl("atom", "promote", name, "-n", a.namespace)
	}
	a.await("RolledOut", names...)
}

// awaitSizes waits until each Deployment has so many available pods.
func (a autoscaledApps) awaitSizes(sizes string) {
	GinkgoHelper()
	Eventually(a.poll("get", "deployments", "-o=jsonpath={range .items[*]}{.metadata.name}={.status.availableReplicas} {end}")).
		WithPolling(2*time.Second).Should(Equal(sizes), func() string { return a.kubectl("describe", "hpa") })
}

// underLoad makes eight requests a second of each app while change runs. This machine must reach the Services' addresses.
func (a autoscaledApps) underLoad(change func()) map[string]*visitors {
	GinkgoHelper()
	By("starting the load")
	requests := map[string]func() (string, error){"routed": blogSite.get}
	for _, name := range []string{"plain", "pooled", "external"} {
		url := a.url(name)
		requests[name] = func() (string, error) {
			answer, err := localcluster.Fetch(ctx, gatewayClient, url)
			return string(answer), err
		}
	}
	answers := map[string]*visitors{}
	for name, request := range requests {
		v, stop := startVisitors(time.Second/8, request)
		defer stop()
		answers[name] = v
	}
	change()
	return answers
}

// expectOnlyAutoscaled checks that the autoscaler has an Event for each change to a Deployment's replicas, and so that no one else made one.
func (a autoscaledApps) expectOnlyAutoscaled(changes *gexec.Session, name string) {
	GinkgoHelper()
	Expect(changes).NotTo(gexec.Exit(), "the watch ended early")
	var sizes []string
	for line := range strings.Lines(string(changes.Out.Contents())) {
		if size, found := strings.CutPrefix(strings.TrimSpace(line), name+" "); found {
			sizes = append(sizes, size)
		}
	}
	sizes = slices.Compact(sizes)
	AddReportEntry("replicas of "+name, strings.Join(sizes, " "))

	var events corev1.EventList
	Expect(json.Unmarshal([]byte(a.kubectl("get", "events", "--field-selector=reason=SuccessfulRescale,involvedObject.name="+name, "-o=json")), &events)).To(Succeed())
	var asked []string
	for _, event := range events.Items {
		size, _, _ := strings.Cut(strings.TrimPrefix(event.Message, "New size: "), ";")
		asked = append(asked, slices.Repeat([]string{size}, int(event.Count))...)
	}
	Expect(sizes[1:]).To(And(ContainElement("3"), ConsistOf(asked)), name)
}
