package podlabeler

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	plv1 "github.com/atom-operator/atom-operator/api/custom/v1"
)

// clusterTallies keeps each ClusterPodLabeler's tally for each namespace, so that
// a change to a pod costs a pass over its namespace, and not over the cluster.
type clusterTallies struct {
	mutex  sync.Mutex
	byRule map[string]*ruleTallies
}

type ruleTallies struct {
	byNamespace map[string]namespaceTally
	// awaited are the namespaces that had pods when a spec was first summed, and are still to be counted for it.
	// Later ones are not waited for, since in a busy cluster one would always be missing.
	awaited sets.Set[string]
	// of is that spec, and all how many there were.
	of  specVersion
	all int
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
	// matching counts the namespaces that have a matched pod.
	matching int32
	// awaited of all namespaces are yet to be counted.
	awaited, all int
}

func newClusterTallies() *clusterTallies {
	return &clusterTallies{byRule: map[string]*ruleTallies{}}
}

func (c *clusterTallies) of(name string) *ruleTallies {
	if c.byRule[name] == nil {
		c.byRule[name] = &ruleTallies{byNamespace: map[string]namespaceTally{}}
	}
	return c.byRule[name]
}

func (c *clusterTallies) set(labeler *plv1.ClusterPodLabeler, namespace string, t *tally) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.of(labeler.Name).byNamespace[namespace] = namespaceTally{t, specVersion{labeler.UID, labeler.Generation}}
}

// sum adds up the namespaces that list returns, in order, and forgets all others. It calls list
// under the lock, lest it forget a namespace that has just got its first pod and been counted.
func (c *clusterTallies) sum(labeler *plv1.ClusterPodLabeler, list func() []string) (total clusterTally) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	rule, version, namespaces := c.of(labeler.Name), specVersion{labeler.UID, labeler.Generation}, list()
	if rule.of != version {
		rule.of, rule.awaited, rule.all = version, sets.New(namespaces...), len(namespaces)
	}
	kept, awaited := map[string]namespaceTally{}, sets.New[string]()
	for _, namespace := range namespaces {
		part, found := rule.byNamespace[namespace]
		if found {
			kept[namespace] = part
		}
		if found && part.of == version {
			total.addNamespace(namespace, part.tally)
			total.matching += min(part.matched, 1)
		} else if rule.awaited.Has(namespace) {
			awaited.Insert(namespace)
		}
	}
	rule.byNamespace, rule.awaited = kept, awaited
	total.awaited, total.all = len(awaited), rule.all
	return total
}

func (c *clusterTallies) forget(name string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.byRule, name)
}
