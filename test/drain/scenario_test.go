package drain_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const nodeCount = 4

// scenario is a cluster, and a drain of its first nodes. Text is YAML in flow style, in which APP stands for an app's name.
type scenario struct {
	Nodes   [nodeCount]node
	Drained int
	Apps    []app
	// Budgets are the specs of those that belong to no one app.
	Budgets []string
	// IsGathered starts the apps while only the drained nodes take pods.
	IsGathered bool
	// AcceptsLosses gives --force and --delete-emptydir-data.
	AcceptsLosses bool
}

type node struct {
	CPU, Pods           string
	IsTainted, Cordoned bool
}

type app struct {
	// Kind is a workload's, Deployment by default, or Pod for a bare pod on the node numbered Node.
	Kind           string
	Replicas, Node int
	IsOrdered      bool
	CPU, Memory    string
	HostPort       int
	Priority       string
	// Spec has further fields of the pod.
	Spec string
	// VolumeIn is the label, as "key: K, values: [V]", of the nodes that can reach its volume.
	VolumeIn string
	Budget   string
	// HasCrashed makes one of its pods crash, over and over.
	HasCrashed bool
}

const (
	scratch         = "volumes: [{name: scratch, emptyDir: {}}]"
	toleratesAll    = "tolerations: [{operator: Exists}]"
	toleratesTaint  = "tolerations: [{key: reserved, operator: Exists}]"
	onFirstNode     = "key: kubernetes.io/hostname, values: [simulated-1]"
	inFirstZone     = "key: topology.kubernetes.io/zone, values: [local-1a]"
	outOfSecondZone = `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
		{matchExpressions: [{key: topology.kubernetes.io/zone, operator: NotIn, values: [local-1b]}]}]}}}`
)

func avoiding(label, topology string) string {
	return fmt.Sprintf("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ["+
		"{topologyKey: %s, labelSelector: {matchLabels: {%s}}}]}}", topology, label)
}

func spread(when string) string {
	return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: APP}}, whenUnsatisfiable: " + when + "}]"
}

func (s scenario) drainedNodes() (names []string) {
	for i := range s.Drained {
		names = append(names, nodeName(i))
	}
	return names
}

func (s scenario) hasPriorities() bool {
	return slices.ContainsFunc(s.Apps, func(a app) bool { return a.Priority != "" })
}

func nodeName(i int) string { return fmt.Sprint("simulated-", i+1) }

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// sometimes returns one of the choices once in so many times, and otherwise the zero value.
func sometimes[T any](random *rand.Rand, onceIn int, choices ...T) (value T) {
	if random.IntN(onceIn) == 0 {
		value = pick(random, choices...)
	}
	return value
}

func randomScenario(random *rand.Rand) scenario {
	s := scenario{Drained: pick(random, 1, 1, 2), IsGathered: random.IntN(3) == 0, AcceptsLosses: random.IntN(4) > 0}
	for i := range s.Nodes {
		s.Nodes[i] = node{CPU: pick(random, "1", "1900m", "3", "4"), Pods: pick(random, "4", "110", "110")}
		if i >= s.Drained {
			s.Nodes[i].IsTainted, s.Nodes[i].Cordoned = sometimes(random, 7, true), sometimes(random, 10, true)
		}
	}
	for range random.IntN(3) {
		s.Apps = append(s.Apps, app{
			Kind: "Pod", Node: random.IntN(nodeCount), CPU: pick(random, "100m", "900m"), HostPort: sometimes(random, 6, 80), Priority: sometimes(random, 5, "low"),
			Spec: sometimes(random, 4, avoiding("tier: web", "kubernetes.io/hostname"), avoiding("tier: web", "topology.kubernetes.io/zone")),
		})
	}
	if random.IntN(4) == 0 {
		s.Apps = append(s.Apps, app{Kind: "DaemonSet", CPU: "100m", Spec: scratch + ", nodeSelector: {role: worker}, " + toleratesAll})
	}
	for range 1 + random.IntN(3) {
		s.Apps = append(s.Apps, randomApp(random))
	}
	if selector := sometimes(random, 4, "{}", "null", "{matchLabels: {tier: web}}", "{matchLabels: {tier: db}}"); selector != "" {
		s.Budgets = []string{"selector: " + selector + ", " + pick(random, "minAvailable: 1", "minAvailable: 3", "maxUnavailable: 1", "minAvailable: 50%")}
	}
	return s
}

func randomApp(random *rand.Rand) app {
	a := app{
		Kind: pick(random, "Deployment", "Deployment", "StatefulSet"), Replicas: 1 + random.IntN(4), IsOrdered: random.IntN(2) == 0,
		CPU: pick(random, "100m", "300m", "500m", "900m"), Memory: sometimes(random, 4, "1Gi", "3Gi"),
		HostPort: sometimes(random, 9, 80), Priority: sometimes(random, 7, "low", "high"), VolumeIn: sometimes(random, 14, onFirstNode, inFirstZone),
		HasCrashed: sometimes(random, 6, true),
		Spec: sometimes(random, 2, scratch, toleratesAll, toleratesTaint, outOfSecondZone, "nodeSelector: {topology.kubernetes.io/zone: local-1a}",
			avoiding("app: APP", "kubernetes.io/hostname"), avoiding("tier: db", "kubernetes.io/hostname"), avoiding("app: APP", "topology.kubernetes.io/zone"),
			spread("ScheduleAnyway"), spread("DoNotSchedule"), "initContainers: [{name: init, image: app, resources: {limits: {cpu: 1}}}]"),
		Budget: sometimes(random, 2, "minAvailable: 0", "minAvailable: 1", "minAvailable: 2", "minAvailable: 50%",
			"maxUnavailable: 0", "maxUnavailable: 1", "maxUnavailable: 1", "maxUnavailable: 2", "maxUnavailable: 30%"),
	}
	if a.Budget != "" {
		a.Budget += sometimes(random, 3, ", unhealthyPodEvictionPolicy: AlwaysAllow")
	}
	if a.VolumeIn != "" && a.Spec == scratch {
		a.Spec = ""
	}
	return a
}
