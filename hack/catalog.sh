#!/usr/bin/env bash
# Renders the catalog into bin/catalog. Run it through make.
# Usage: catalog.sh VERSION BUNDLE_IMAGE [OPM_FLAG...]
set -euo pipefail
version=$1 bundle=$2
shift 2

template=config/catalog/template.yaml
repository=${bundle%@*}
[[ ${repository##*/} != *:* ]] || repository=${repository%:*}

fill_template() {
  sed -e "s|image: bundle:v$version$|image: $bundle|" -e "s|image: bundle:v|image: $repository:v|" $template
  if ! grep -q "image: bundle:v$version$" $template; then
    # A version that the template lacks is taken to be the next.
    echo "      - name: atom-operator.v$version"
    echo "        replaces: $(sed -n 's/^      - name: //p' $template | tail -n 1)"
    echo "  - schema: olm.bundle"
    echo "    image: $bundle"
  fi
}

resolve_images() {
  local line image
  while IFS= read -r line; do
    if [[ $line == "    image: "* ]]; then
      image=$(hack/image-reference.sh "${line#*: }")
      line="    image: $image"
    fi
    echo "$line"
  done
}

opm_image=quay.io/operator-framework/opm:$(go -C hack/tools/opm list -m -f '{{.Version}}' github.com/operator-framework/operator-registry)
rm -rf bin/catalog
mkdir -p bin/catalog/catalog
fill_template | resolve_images >bin/catalog/template.yaml
cd bin/catalog
../opm alpha render-template basic template.yaml --output yaml "$@" >catalog/catalog.yaml
../opm validate catalog
# Only a warning, since a bundle that is published cannot be made again.
if [[ ${USE_IMAGE_DIGESTS:-} == true ]] && tagged=$(sed -n 's/^- image: //p' catalog/catalog.yaml | grep -v @); then
  printf 'Warning: bundles name these images by tag, so a mirror of digests will not serve them:\n%s\n' "$tagged" >&2
fi
../opm generate dockerfile catalog --base-image "$opm_image" --builder-image "$opm_image"
# The first stage runs opm, which for another platform would take an emulator.
# shellcheck disable=SC2016
sed -i.bak 's/^FROM \(.* as builder\)$/FROM --platform=$BUILDPLATFORM \1/' catalog.Dockerfile && rm catalog.Dockerfile.bak
