package status_test

import (
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/atom-operator/atom-operator/controllers/atom/internal/status"
	"github.com/atom-operator/atom-operator/controllers/atom/internal/workload"
	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

func TestOfRollout(t *testing.T) {
	late := appsv1.DeploymentCondition{Type: appsv1.DeploymentProgressing, Reason: "ProgressDeadlineExceeded"}
	refused := appsv1.DeploymentCondition{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: "quota"}
	crash := podcache.Failure{Reason: "Crash", Message: "code 1"}
	for name, tc := range map[string]struct {
		unobserved, paused        bool
		total, updated, available int32
		conditions                []appsv1.DeploymentCondition
		failure                   podcache.Failure
		want                      string
	}{
		"done":                 {total: 2, updated: 2, available: 2, want: "Ready RolledOut 2 of 2 pods are available"},
		"done while paused":    {paused: true, total: 2, updated: 2, available: 2, want: "Ready RolledOut 2 of 2 pods are available"},
		"status of an old one": {unobserved: true, total: 2, updated: 2, available: 2, want: "Reconciling RollingOut waiting for the rollout to start"},
		"old pods serve":       {total: 3, updated: 1, available: 2, want: "Reconciling RollingOut 1 of 2 pods are updated"},
		"an old pod is left":   {total: 3, updated: 2, available: 3, want: "Reconciling RollingOut 1 of 3 pods are still of an earlier revision"},
		"too many":             {total: 3, updated: 3, available: 3, want: "Reconciling RollingOut scaling down from 3 pods to 2"},
		"starting":             {total: 2, updated: 2, available: 1, want: "Reconciling RollingOut 1 of 2 pods are available"},
		"paused":               {paused: true, total: 2, available: 2, want: " Paused the Deployment's rollout is paused: 0 of 2 pods are updated"},
		"late":                 {conditions: []appsv1.DeploymentCondition{late}, want: "Stalled ProgressDeadlineExceeded 0 of 2 pods are updated"},
		"crashing":             {failure: crash, want: "Reconciling Crash code 1"},
		"crashing and late":    {failure: crash, conditions: []appsv1.DeploymentCondition{late}, want: "Stalled Crash code 1"},
		"refused":              {conditions: []appsv1.DeploymentCondition{refused}, want: "Reconciling PodsRefused quota"},
		"refused and late":     {conditions: []appsv1.DeploymentCondition{refused, late}, want: "Stalled PodsRefused quota"},
	} {
		t.Run(name, func(t *testing.T) {
			deployment := &appsv1.Deployment{
				Spec:   appsv1.DeploymentSpec{Replicas: new(int32(2)), Paused: tc.paused},
				Status: appsv1.DeploymentStatus{Replicas: tc.total, UpdatedReplicas: tc.updated, AvailableReplicas: tc.available, Conditions: tc.conditions},
			}
			if tc.unobserved {
				deployment.Generation = 1
			}
			got := status.OfRollout(workload.Of(deployment), tc.failure)
			NewWithT(t).Expect(got.Type + " " + got.Reason + " " + got.Message).To(Equal(tc.want))
		})
	}
}
