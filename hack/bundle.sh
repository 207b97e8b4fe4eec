#!/usr/bin/env bash
# Generates bundle/ and bundle.Dockerfile, the same each time. Run it through make.
set -euo pipefail
version=$1 scorecard_image=$3
image=$(hack/image-reference.sh "$2")

base=config/manifests/bases/atom-operator.clusterserviceversion.yaml
csv=bundle/manifests/atom-operator.clusterserviceversion.yaml

manifests=$(bin/kustomize build config/manifests |
  sed -e "s|: controller:latest$|: $image|" -e "s|: scorecard:latest$|: $scorecard_image|")
rm -rf bundle
echo "$manifests" | bin/operator-sdk generate bundle --quiet --version "$version" --channels stable --default-channel stable

# OLM makes a Service of its own for the webhooks.
rm bundle/manifests/atom-operator-webhook-service_v1_service.yaml

# The generator stamps the time of day over the release's date.
created=$(sed -n 's/^ *createdAt: //p' $base)
# A cluster's mirror serves only images that are named by digest.
disconnected=false
[[ $image != *@sha256:* ]] || disconnected=true
sed -e "s/^\( *createdAt:\) .*/\1 $created/" -e "s|\(openshift.io/disconnected:\) .*|\1 \"$disconnected\"|" $csv >$csv.new
mv $csv.new $csv

# OpenShift 4.N is Kubernetes 1.(N+13). A lone version means that one and all later.
kubernetes_minor=$(sed -n 's/^ *minKubeVersion: 1\.\([0-9]*\).*/\1/p' $csv)
openshift=v4.$((${kubernetes_minor:?the CSV has no minKubeVersion} - 13))
printf '\n  # OpenShift annotations.\n  com.redhat.openshift.versions: %s\n' $openshift >>bundle/metadata/annotations.yaml
printf '\n# Labels for OpenShift.\nLABEL com.redhat.openshift.versions=%s\n' $openshift >>bundle.Dockerfile

bin/operator-sdk bundle validate ./bundle --select-optional suite=operatorframework
