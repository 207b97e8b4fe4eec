#!/usr/bin/env bash
# Builds and pushes an image for each platform, then an index of them. Run it through make.
# Usage: multiarch.sh IMAGE OS/ARCH,... BUILD_ARGUMENT...
set -euo pipefail
image=$1 platforms=$2
shift 2
[[ ${image##*/} == *:* ]] || image+=:latest

# Buildah 1.28 leaves this empty in a FROM line, and would run the target's programs.
builder=linux/$(go env GOHOSTARCH)

# Docker and Podman each have their own commands for an index, but share these two.
manifests=()
for platform in ${platforms//,/ }; do
  part=$image-${platform//\//-}
  $CONTAINER_TOOL build --platform "$platform" --build-arg "BUILDPLATFORM=$builder" -t "$part" "$@"
  $CONTAINER_TOOL push "$part"
  manifests+=(--manifest "$part")
done
bin/crane index append "${manifests[@]}" --tag "$image"
