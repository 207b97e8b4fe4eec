package status

import (
	"testing"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/yaml"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

func TestLastRun(t *testing.T) {
	const one, two, three = "'2026-01-01T01:00:00Z'", "'2026-01-01T02:00:00Z'", "'2026-01-01T03:00:00Z'"
	job := func(owner, created, condition string) string {
		return "{metadata: {creationTimestamp: " + created + ", ownerReferences: [{controller: true, uid: " + owner + "}]}, " +
			"status: {conditions: [{status: 'True', type: " + condition + "}]}},"
	}
	for _, test := range []struct {
		status, jobs string
		want         v2.JobResult
	}{
		{"", "", ""},
		{"lastScheduleTime: " + two + ", active: [{}]", "", v2.JobRunning},
		{"lastScheduleTime: " + two + ", lastSuccessfulTime: " + two, "", v2.JobSucceeded},
		{"lastScheduleTime: " + two + ", lastSuccessfulTime: " + one, "", v2.JobFailed},
		{"lastScheduleTime: " + two, job("ours", two, "Complete"), v2.JobSucceeded},
		{"lastScheduleTime: " + two, job("ours", one, "Complete"), v2.JobFailed},
		{"", job("ours", three, "Failed") + job("ours", two, "Complete"), v2.JobFailed},
		{"", job("other", three, "Failed") + job("ours", two, "Suspended"), v2.JobRunning},
	} {
		g := NewWithT(t)
		var cronJob batchv1.CronJob
		var jobs []batchv1.Job
		g.Expect(yaml.Unmarshal([]byte("{metadata: {uid: ours}, status: {"+test.status+"}}"), &cronJob)).To(Succeed())
		g.Expect(yaml.Unmarshal([]byte("["+test.jobs+"]"), &jobs)).To(Succeed())
		g.Expect(lastRun(&cronJob, jobs).LastResult).To(Equal(test.want), "%v", test)
	}
}
