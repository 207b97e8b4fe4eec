package podlabeler

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

// clusterTallies keeps each ClusterPodLabeler's tally for each namespace, so that
// a change to a pod costs a pass over its namespace, and not over the cluster.
type clusterTallies struct {
	mutex sync.Mutex
	// byRule is by name, and then by namespace.
	byRule map[string]map[string]namespaceTally
}

type namespaceTally struct {
	*tally
	of specVersion
}

type specVersion struct {
	uid        types.UID
	generation int64
}

// clusterTally is a rule's tally for the namespaces that have been counted since its spec changed.
type clusterTally struct {
	tally
	// matching, counted and all are numbers of namespaces.
	matching, counted, all int32
}

func newClusterTallies() *clusterTallies {
	return &clusterTallies{byRule: map[string]map[string]namespaceTally{}}
}

func (c *clusterTallies) set(labeler *plv1.ClusterPodLabeler, namespace string, t *tally) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.byRule[labeler.Name] == nil {
		c.byRule[labeler.Name] = map[string]namespaceTally{}
	}
	c.byRule[labeler.Name][namespace] = namespaceTally{t, specVersion{labeler.UID, labeler.Generation}}
}

// sum adds up the namespaces that list returns, in order, and forgets all others. It calls list
// under the lock, lest it forget a namespace that has just got its first pod and been counted.
func (c *clusterTallies) sum(labeler *plv1.ClusterPodLabeler, list func() []string) (total clusterTally) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	kept := map[string]namespaceTally{}
	for _, namespace := range list() {
		total.all++
		part, found := c.byRule[labeler.Name][namespace]
		if found {
			kept[namespace] = part
		}
		if found && part.of == (specVersion{labeler.UID, labeler.Generation}) {
			total.addNamespace(namespace, part.tally)
			total.counted++
			total.matching += min(part.matched, 1)
		}
	}
	c.byRule[labeler.Name] = kept
	return total
}

func (c *clusterTallies) forget(name string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.byRule, name)
}
