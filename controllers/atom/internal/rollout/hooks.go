package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
	"github.com/atom-operator/atom-operator/controllers/atom/render"
	"github.com/atom-operator/atom-operator/controllers/internal/conditions"
)

// DeadlineOf returns how long a hook may take, given the workload's progress deadline.
func DeadlineOf(hook *v2.Hook, progress time.Duration) time.Duration {
	if hook.ActiveDeadlineSeconds == nil {
		return progress
	}
	return time.Duration(*hook.ActiveDeadlineSeconds) * time.Second
}

// notePrepared counts a success even of a revision that was given up while its Job ran.
func (a *advancer) notePrepared() {
	for _, job := range a.Jobs {
		if job.IsBefore && job.Result == v2.JobSucceeded {
			a.Record.prepare(job.Revision)
		}
	}
}

func (a *advancer) runBefore() {
	if a.spec.Before == nil || slices.Contains(a.Record.Prepared, a.Revision) {
		a.Record.prepare(a.Revision)
		a.startCanary()
		return
	}
	name := a.beforeJob()
	switch earlier := a.runningBefore(); {
	case a.jobNamed(name) == nil && earlier != "":
		a.waitFor(v2.ReasonBeforeRunning, "waiting for %s, of an earlier try, to end", earlier)
	case !a.Stable.IsTaken:
		a.runJob(name, a.spec.Before, v2.ReasonBeforeRunning)
	}
}

// runningBefore names any Job or pod of `before` that has not ended.
func (a *advancer) runningBefore() string {
	if i := slices.IndexFunc(a.Jobs, func(job JobFacts) bool { return job.IsBefore && job.Result == v2.JobRunning }); i >= 0 {
		return "Job " + a.Jobs[i].Name
	}
	if a.BeforePod != "" {
		return "pod " + a.BeforePod
	}
	return ""
}

// runJob starts a Job, waits for it, or fails the candidate with it. It is not for one that has succeeded.
func (a *advancer) runJob(name string, hook *v2.Hook, reason string) {
	candidate, job := a.Record.Candidate, a.jobNamed(name)
	a.Job, a.StartsJob = name, job == nil
	switch {
	case job == nil || job.HasStarted:
		candidate.Trouble = ""
	case job.Result == v2.JobFailed:
		a.fail(job.failure(candidate.Trouble, DeadlineOf(hook, a.Deadline)))
		return
	case job.Trouble != "":
		candidate.Trouble = conditions.Line(job.Trouble, conditions.MaxCause)
	}
	if a.waitFor(reason, "waiting for Job %s", name); candidate.Trouble != "" {
		a.Waiting.Message += ": " + candidate.Trouble
	}
}

func (j JobFacts) failure(earlierTrouble string, deadline time.Duration) Failure {
	failure := Failure{Job: j.Name, Cause: fmt.Sprintf("Job %s failed: %s", j.Name, j.Cause), HasLog: j.HasLog}
	trouble := j.Trouble
	if j.Duration >= deadline {
		failure.Cause, trouble = fmt.Sprintf("Job %s passed its deadline of %s", j.Name, deadline), cmp.Or(earlierTrouble, trouble)
		failure.HasLog = j.HasLog && trouble == ""
	}
	if trouble != "" {
		failure.Cause += ": " + trouble
	}
	return failure
}

// pruneJobs never stops a `before` that may have begun its work, and keeps a failed Job for its log.
func (a *advancer) pruneJobs() {
	var kept []string
	if candidate := a.Record.Candidate; candidate != nil && candidate.Failure != nil {
		kept = []string{candidate.Failure.Job}
	} else if candidate != nil {
		kept = []string{a.beforeJob(), a.checkJob()}
	}
	for _, job := range a.Jobs {
		if isWorking := job.IsBefore && job.Result == v2.JobRunning && !job.IsStuck; !isWorking && !slices.Contains(kept, job.Name) {
			a.DeleteJobs = append(a.DeleteJobs, job.Name)
		}
	}
}

func (a *advancer) beforeJob() string { return a.jobName("before", 0) }

func (a *advancer) checkJob() string { return a.jobName("check", a.Record.Candidate.Step) }

func (a *advancer) jobName(hook string, step int32) string {
	return render.Suffixed(a.Atom.Name, fmt.Sprintf("-%s-%s", hook, shortDigest(fmt.Appendf(nil, "%s %d %d", a.Revision, a.Record.Attempts, step))))
}

func (a *advancer) jobNamed(name string) *JobFacts {
	if i := slices.IndexFunc(a.Jobs, func(job JobFacts) bool { return job.Name == name }); i >= 0 {
		return &a.Jobs[i]
	}
	return nil
}
