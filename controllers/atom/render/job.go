package render

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v2 "github.com/atom-operator/atom-operator/api/apps/v2"
)

// defaultContainer is the annotation by which kubectl picks one of a pod's containers.
const defaultContainer = "kubectl.kubernetes.io/default-container"

// command is what to run, and in which container.
type command struct {
	container     string
	program, args []string
}

// oneOffLifetime is how many seconds a one-off Job stays after its end, unless whoever made it deletes it.
const oneOffLifetime int32 = 24 * 60 * 60

// OneOffJob runs a program once in the app's pod template, as a CronJob in the short form does. Its label keeps the config that it names in being.
func OneOffJob(atom *v2.Atom, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec, container string, program []string) *batchv1.Job {
	pod := jobTemplate(atom, template, selector, command{container: container, program: program})
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: atom.Namespace, GenerateName: atom.Name + "-run-", Labels: map[string]string{v2.NameLabel: Mark(atom.Name)}},
		Spec:       batchv1.JobSpec{Template: pod, BackoffLimit: new(int32(0)), TTLSecondsAfterFinished: new(oneOffLifetime)},
	}
}

// jobTemplate turns the app's template into one that runs a command to its end, and that nothing takes for the app's.
// Init containers stay, and so do the sidecars among them, which Kubernetes stops when the command has ended.
func jobTemplate(atom *v2.Atom, app *corev1.PodTemplateSpec, selector *metav1.LabelSelector, run command) corev1.PodTemplateSpec {
	job := *app.DeepCopy()
	job.Labels = unselectedBy(selector)
	pod := &job.Spec
	pod.RestartPolicy, pod.ReadinessGates, pod.TopologySpreadConstraints, pod.Hostname, pod.Subdomain = corev1.RestartPolicyNever, nil, nil, "", ""
	if pod.Affinity != nil {
		// It keeps replicas apart, and could leave the job no node.
		pod.Affinity.PodAntiAffinity = nil
	}
	if len(pod.Containers) > 0 {
		name := cmp.Or(run.container, job.Annotations[defaultContainer])
		i := max(0, slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == name }))
		pod.Containers = []corev1.Container{jobContainer(pod.Containers[i], run)}
	}
	delete(job.Annotations, defaultContainer)
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			detach(&containers[i], pod.Volumes)
		}
	}
	if len(UnsharedClaims(atom, pod)) > 0 {
		preferNodesOf(selector, pod)
	}
	return job
}

func jobContainer(container corev1.Container, run command) corev1.Container {
	if container.Args = run.args; len(run.program) > 0 {
		container.Command = run.program
	}
	container.LivenessProbe, container.ReadinessProbe, container.StartupProbe, container.Lifecycle = nil, nil, nil, nil
	container.RestartPolicy, container.RestartPolicyRules = nil, nil
	return container
}

// detach removes what belongs to one of the app's pods: its ports, and the claims that a StatefulSet makes for each.
func detach(container *corev1.Container, volumes []corev1.Volume) {
	isMissing := func(name string) bool {
		return !slices.ContainsFunc(volumes, func(volume corev1.Volume) bool { return volume.Name == name })
	}
	container.VolumeMounts = slices.DeleteFunc(container.VolumeMounts, func(mount corev1.VolumeMount) bool { return isMissing(mount.Name) })
	container.VolumeDevices = slices.DeleteFunc(container.VolumeDevices, func(device corev1.VolumeDevice) bool { return isMissing(device.Name) })
	// A pod that never restarts may not ask for a restart on resizing.
	container.ResizePolicy = nil
	if container.RestartPolicy == nil {
		container.Ports = nil
	}
	// A sidecar's probes may name its ports.
	for i := range container.Ports {
		container.Ports[i].HostPort = 0
	}
}

// unselectedBy returns the labels that keep a pod out of a selector. Only one that names no label of its own pods needs any.
func unselectedBy(selector *metav1.LabelSelector) map[string]string {
	if !onlyExcludes(selector) || len(selector.MatchExpressions) == 0 {
		return map[string]string{}
	}
	excluded := selector.MatchExpressions[0]
	return map[string]string{excluded.Key: cmp.Or(excluded.Values...)}
}

// preferNodesOf draws a pod to the app's, whose volume it could mount nowhere else. It does not insist, since the app may have no pod.
func preferNodesOf(selector *metav1.LabelSelector, pod *corev1.PodSpec) {
	pod.Affinity = cmp.Or(pod.Affinity, &corev1.Affinity{})
	pod.Affinity.PodAffinity = cmp.Or(pod.Affinity.PodAffinity, &corev1.PodAffinity{})
	preferred := &pod.Affinity.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution
	*preferred = append(*preferred, corev1.WeightedPodAffinityTerm{
		Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{LabelSelector: selector.DeepCopy(), TopologyKey: corev1.LabelHostname},
	})
}
