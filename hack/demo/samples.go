package main

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

func applySamples(ctx context.Context, cluster *localcluster.Cluster, dir string) error {
	if err := apply(ctx, cluster, "--kustomize="+dir); err != nil {
		return err
	}
	if _, err := cluster.Kubectl(ctx, "", "label", "--overwrite", "namespace/default", "team=storefront"); err != nil {
		return err
	}
	// The kustomization leaves these out, since one needs storage and the other an administrator.
	return errors.Join(
		apply(ctx, cluster, "--kustomize="+filepath.Join(dir, "whole-app")),
		apply(ctx, cluster, "--kustomize="+filepath.Join(dir, "clusterpodlabeler")),
	)
}

// apply retries only while the webhooks are out of reach: the API server learns their CA a moment after the
// operator has published it.
func apply(ctx context.Context, cluster *localcluster.Cluster, source string) error {
	var refusal error
	err := cluster.Await(ctx, "the operator's webhooks", func(ctx context.Context) error {
		output, err := cluster.Kubectl(ctx, "", "apply", source)
		if strings.Contains(output, "failed calling webhook") || strings.Contains(output, "conversion webhook") {
			return err
		}
		refusal = err
		return nil
	})
	if err != nil {
		return err
	}
	return refusal
}

// awaitAtoms waits in short spells, so that Await notices if the operator dies.
func awaitAtoms(ctx context.Context, cluster *localcluster.Cluster) error {
	return cluster.Await(ctx, "the Atoms", func(ctx context.Context) error {
		_, err := cluster.Kubectl(ctx, "",
			"wait", "atoms", "--all", "--all-namespaces", "--for=condition=Ready", "--timeout=5s")
		return err
	})
}
