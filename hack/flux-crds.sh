#!/usr/bin/env bash
# Prints the CRDs that the pinned kustomize-controller needs: its own, and those of Flux's sources.
set -euo pipefail
cd "$(dirname "$0")/tools/kustomize-controller"

for module in github.com/fluxcd/{kustomize,source}-controller; do
  # Each controller is released together with its API's module, which has no CRDs.
  release=$module@$(go list -m -f '{{.Version}}' "$module/api")
  (cd / && go mod download "$release")
  cat "$(go env GOMODCACHE)/$release"/config/crd/bases/*.yaml
done
