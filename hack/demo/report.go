package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// report prints what is in the cluster and how to reach it.
func (d demo) report(ctx context.Context) error {
	customKinds, err := d.kubectl(ctx, "get", "crds", "--output=jsonpath={.items[*].spec.names.plural}")
	if err != nil {
		return err
	}
	for _, kind := range append(strings.Fields(customKinds),
		"deployments,statefulsets,cronjobs", "services", "ingresses,hpa,pdb", "configmaps,serviceaccounts,pvc", "pods") {
		table, err := d.kubectl(ctx, "get", kind)
		if err != nil {
			return err
		}
		fmt.Printf("\n$ kubectl get %s\n%s", kind, table)
	}
	if err := d.showPlugin(ctx); err != nil {
		return err
	}

	fmt.Printf(`
The demo is running. Its %d nodes are simulated, so no container runs and no Service answers.

  Point kubectl at it:  export KUBECONFIG=%s
  If you have none:     alias kubectl=%s
  For kubectl atom:     export PATH=%s:"$PATH"
  The operator's log:   %s
  Stop it:              make demo-down
`,
		simulatedNodes,
		localcluster.ShellQuote(d.cluster.Kubeconfig()),
		localcluster.ShellQuote(d.cluster.Program("kubectl")),
		localcluster.ShellQuote(filepath.Join(d.root, "bin")),
		d.cluster.Log(localcluster.OperatorName))
	return nil
}
