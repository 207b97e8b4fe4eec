package traffic

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/atom-operator/atom-operator/controllers/internal/podcache"
)

// chooseSelector tries the selector that was asked for, its keys with each backend's values, the previous one,
// and then the labels that all backends have. None may take a pod of another app that was not taken before.
func chooseSelector(asked, previous labels.Set, backends, others []backend) labels.Set {
	common := maps.Clone(backends[0].labels)
	for _, b := range backends {
		maps.DeleteFunc(common, func(key, value string) bool { return !b.isSelectedBy(labels.Set{key: value}) })
	}
	candidates := []labels.Set{asked}
	for _, b := range backends {
		if own := withKeysOf(asked, b.labels); !slices.ContainsFunc(candidates, func(c labels.Set) bool { return maps.Equal(c, own) }) {
			candidates = append(candidates, own)
		}
	}
	candidates = append(candidates, previous, withKeysOf(asked, common), common)
	others = slices.DeleteFunc(others, func(b backend) bool { return b.isSelectedBy(asked) || b.isSelectedBy(previous) })
	candidates = slices.DeleteFunc(candidates, func(c labels.Set) bool { return len(c) == 0 || len(selectedBy(c, others)) > 0 })
	return best(candidates, backends, backend.isSelectedBy)
}

func withKeysOf(keys, values labels.Set) labels.Set {
	kept := maps.Clone(values)
	maps.DeleteFunc(kept, func(key, _ string) bool { return !keys.Has(key) })
	return kept
}

// portAliases maps the name and the number of each port of a template to both.
func portAliases(template *corev1.PodTemplateSpec) map[intstr.IntOrString][]intstr.IntOrString {
	aliases := map[intstr.IntOrString][]intstr.IntOrString{}
	for _, port := range podcache.DeclaredPorts(&template.Spec) {
		name, number := intstr.FromString(port.Name), intstr.FromInt32(port.ContainerPort)
		aliases[name], aliases[number] = append(aliases[name], number, name), append(aliases[number], number, name)
	}
	return aliases
}

// chooseTargetPort tries the port that was asked for, where it led before, and its aliases.
func chooseTargetPort(asked, previous, present corev1.ServicePort, aliases []intstr.IntOrString, backends []backend) intstr.IntOrString {
	candidates := append([]intstr.IntOrString{asked.TargetPort, previous.TargetPort, present.TargetPort}, aliases...)
	return best(candidates, backends, func(b backend, target intstr.IntOrString) bool {
		// A pod need not declare a port to listen on it.
		return b.ports.Has(target, asked.Protocol) || target.IntVal != 0 && target == previous.TargetPort && !b.declares(asked)
	})
}

// best returns the first of the candidates that reach the most ready pods. Of those, it
// prefers one that reaches every backend, and then one that reaches the first.
func best[T labels.Set | intstr.IntOrString](candidates []T, backends []backend, reaches func(backend, T) bool) T {
	rank := func(candidate T) []int {
		var ready, every, first int
		reached := func(b backend) bool { return reaches(b, candidate) }
		for i, b := range backends {
			if b.ready && reached(b) {
				ready++
			}
			if i == 0 && reached(b) {
				first = 1
			}
		}
		if all(backends, reached) {
			every = 1
		}
		return []int{ready, every, first}
	}
	return slices.MaxFunc(candidates, func(a, b T) int { return slices.Compare(rank(a), rank(b)) })
}
