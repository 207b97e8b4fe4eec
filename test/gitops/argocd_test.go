package gitops_test

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
)

func script(t *testing.T, kind string) string {
	t.Helper()
	text, err := os.ReadFile("../../config/gitops/argocd/" + kind + ".lua")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(text)
}

// assess runs a health check with the libraries that Argo CD opens by default, less its cut-down os.
func assess(t *testing.T, check, manifest string) (status, message string) {
	t.Helper()
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable} {
		state.Push(state.NewFunction(open))
		state.Call(0, 0)
	}
	state.SetGlobal("obj", toLua(state, parse[any](t, manifest)))
	NewWithT(t).Expect(state.DoString(check)).To(Succeed())
	health := state.CheckTable(-1)
	return health.RawGetString("status").String(), health.RawGetString("message").String()
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case float64:
		return lua.LNumber(value)
	case []any:
		for _, item := range value {
			table.Append(toLua(state, item))
		}
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, toLua(state, item))
		}
	}
	return table
}

func TestHealth(t *testing.T) {
	const (
		waiting    = "waiting for the operator to see this spec"
		ready      = `{type: Ready, status: "True", message: done}, {type: Stalled, status: "False"},`
		underWay   = `{type: Ready, status: "False", message: 1 of 3}, {type: Reconciling, status: "True", message: 1 of 3},`
		stalled    = `{type: Ready, status: "False"}, {type: Stalled, status: "True", message: stuck},`
		rolledBack = `{type: Ready, status: "False", reason: RolledBack}, {type: Stalled, status: "True", reason: RolledBack, message: bad image},`
		heldBack   = `{type: Ready, status: "False", reason: Paused, message: a change waits},`
		paused     = `{type: Paused, status: "True", message: not repaired},`
		canary     = `{type: Ready, status: "False", reason: Canary, message: "step 1, 10%"}, {type: Reconciling, status: "True"},`
		awaiting   = `{type: Ready, status: "False", reason: AwaitingPromotion, message: "step 2, 50%"}, {type: Reconciling, status: "True"},`
		aborted    = `{type: Ready, status: "False", reason: CanaryAborted}, {type: Stalled, status: "True", message: the check failed},`
	)
	current := func(conditions string) string {
		return "status: {observedGeneration: 2, conditions: [" + conditions + "]}"
	}
	behind := func(conditions string) string {
		return "status: {observedGeneration: 1, conditions: [" + conditions + "]}"
	}
	bothKinds, onlyAtom := []string{"atom", "podlabeler"}, []string{"atom"}

	for _, tc := range []struct {
		name                string
		kinds               []string
		status, want, about string
	}{
		{"no status", bothKinds, "", "Progressing", waiting},
		{"the default status", bothKinds, "status: {observedGeneration: -1}", "Progressing", waiting},
		{"no conditions", bothKinds, current(""), "Progressing", waiting},
		{"an earlier spec was ready", bothKinds, behind(ready), "Progressing", waiting},
		{"an earlier spec was stalled", bothKinds, behind(stalled), "Progressing", waiting},
		{"ready", bothKinds, current(ready), "Healthy", "done"},
		{"reconciling", bothKinds, current(underWay), "Progressing", "1 of 3"},
		{"stalled", bothKinds, current(stalled), "Degraded", "stuck"},
		{"rolled back", onlyAtom, current(rolledBack), "Degraded", "bad image"},
		{"paused while ready", onlyAtom, current(ready + paused), "Suspended", "not repaired"},
		{"paused with a change", onlyAtom, current(heldBack + paused), "Suspended", "a change waits"},
		{"paused while stalled", onlyAtom, current(stalled + paused), "Degraded", "stuck"},
		{"the rollout is paused", onlyAtom, current(heldBack), "Suspended", "a change waits"},
		{"a canary", onlyAtom, current(canary), "Progressing", "step 1, 10%"},
		{"a canary waits to be promoted", onlyAtom, current(awaiting), "Suspended", "step 2, 50%"},
		{"an earlier spec's canary waited", onlyAtom, behind(awaiting), "Progressing", waiting},
		{"a canary was aborted", onlyAtom, current(aborted), "Degraded", "the check failed"},
	} {
		for _, kind := range tc.kinds {
			t.Run(kind+" "+tc.name, func(t *testing.T) {
				status, message := assess(t, script(t, kind), "metadata: {generation: 2}\n"+tc.status)
				NewWithT(t).Expect([]string{status, message}).To(HaveExactElements(tc.want, tc.about))
			})
		}
	}
}

func TestHealthChecksAreMergedIntoArgoCDsConfigMap(t *testing.T) {
	for _, tc := range []struct {
		name, manifest string
		want           map[string]string
	}{
		{"as Argo CD ships it", "metadata: {name: argocd-cm}", map[string]string{}},
		{"with a namespace and settings", "metadata: {name: argocd-cm, namespace: cd}\ndata: {a: b}", map[string]string{"a": "b"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			built := build(t, files{
				"kustomization.yaml": "resources: [argocd.yaml]\ncomponents: [gitops/argocd]",
				"argocd.yaml":        "apiVersion: v1\nkind: ConfigMap\n" + tc.manifest,
			})
			tc.want["resource.customizations.health.apps.atom_Atom"] = script(t, "atom")
			tc.want["resource.customizations.health.custom.k8s.io_PodLabeler"] = script(t, "podlabeler")
			tc.want["resource.customizations.health.custom.k8s.io_ClusterPodLabeler"] = script(t, "podlabeler")
			g := NewWithT(t)
			g.Expect(built["ConfigMap"]).To(ContainSubstring("name: argocd-cm\n"))
			g.Expect(parse[struct{ Data map[string]string }](t, built["ConfigMap"]).Data).To(Equal(tc.want))
		})
	}
}
