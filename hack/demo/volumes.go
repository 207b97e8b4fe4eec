package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/atom-operator/atom-operator/hack/localcluster"
)

// volumeCount leaves some for the user's own claims.
const volumeCount = 5

// No kubelet mounts it, so its path is never made.
const volumeManifest = `---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: simulated-%d
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce, ReadWriteMany]
  hostPath: {path: /simulated}
`

// addVolumes stands in for a provisioner: an Atom is not Ready until its claims are bound.
func addVolumes(ctx context.Context, cluster *localcluster.Cluster) error {
	var manifests strings.Builder
	for i := range volumeCount {
		fmt.Fprintf(&manifests, volumeManifest, i+1)
	}
	_, err := cluster.Kubectl(ctx, manifests.String(), "create", "--filename=-")
	return err
}
