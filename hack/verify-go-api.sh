#!/usr/bin/env bash
# Fails if a program that imports any release in hack/releases would no longer compile. Run it through make.
set -euo pipefail

apidiff=$PWD/bin/apidiff module=$(go list -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$apidiff" -m -w "$scratch/current.api" "$module"
while read -r version commit; do
  mkdir "$scratch/$version"
  git archive "$commit" | tar -x -C "$scratch/$version"
  (cd "$scratch/$version" && "$apidiff" -m -w ../released.api "$module")
  # apidiff succeeds whatever it finds, and names each internal package that it skips.
  breaks=$("$apidiff" -m -incompatible "$scratch/released.api" "$scratch/current.api" 2>&1 |
    sed "/^Ignoring internal package/d; s/^/$version /" | sort | comm -23 - <(sort hack/released-api-breaks.txt))
  if [[ -n $breaks ]]; then
    printf 'The Go API breaks a release:\n%s\n' "$breaks" >&2
    exit 1
  fi
done <hack/releases
