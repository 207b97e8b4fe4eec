package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// plainApp is relative to the repository's root.
const plainApp = "hack/demo/wiki.yaml"

// plugin runs `kubectl atom`, and returns its results and its remarks.
func (d demo) plugin(ctx context.Context, args ...string) (stdout, stderr string, err error) {
	var out, errOut strings.Builder
	flags := []string{"--kubeconfig=" + d.cluster.Kubeconfig(), "--cache-dir=" + d.path("kubectl-cache")}
	cmd := exec.CommandContext(ctx, filepath.Join(d.root, "bin", "kubectl-atom"), append(flags, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = d.root, &out, &errOut
	if err := cmd.Run(); err != nil {
		return "", "", fmt.Errorf("kubectl atom %s: %w: %s", strings.Join(args, " "), err, &errOut)
	}
	return out.String(), errOut.String(), nil
}

// moveIn runs the plain app, and then has an Atom take it over.
func (d demo) moveIn(ctx context.Context) error {
	if _, err := d.kubectl(ctx, "apply", "--filename="+filepath.Join(d.root, plainApp)); err != nil {
		return err
	}
	atoms, _, err := d.plugin(ctx, "import", "-f", plainApp)
	if err == nil {
		_, err = localcluster.Kubectl(ctx, d.cluster, atoms, "apply", "--filename=-")
	}
	return err
}

// showPlugin prints what moved the app in, and how it stands.
func (d demo) showPlugin(ctx context.Context) error {
	for _, args := range [][]string{{"import", "-f", plainApp}, {"status", "wiki"}} {
		stdout, stderr, err := d.plugin(ctx, args...)
		if err != nil {
			return err
		}
		fmt.Printf("\n$ kubectl atom %s\n%s%s", strings.Join(args, " "), stderr, stdout)
	}
	return nil
}
