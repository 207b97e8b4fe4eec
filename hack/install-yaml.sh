#!/usr/bin/env bash
# Prints the whole operator as one manifest. Run it through make.
set -euo pipefail
version=$1
image=$(hack/image-reference.sh "$2")

cat <<HEAD
# Atom Operator $version, for Kubernetes 1.30 or later. To install or upgrade:
#
#   kubectl apply -f install.yaml
#   kubectl -n atom-operator-system rollout status deployment/atom-operator-controller-manager
#
# DO NOT run "kubectl delete -f install.yaml": it deletes the CRDs, and with them EVERY APP that an Atom runs.
#
# To remove the operator and keep the apps, check that this prints ["v2"]. Until it does, Atoms are being migrated.
#
#   kubectl get crd atoms.apps.atom -o jsonpath='{.status.storedVersions}'
#
# Then:
#
#   kubectl patch crd atoms.apps.atom --type=merge -p '{"spec":{"conversion":{"strategy":"None","webhook":null}}}'
#   kubectl delete mutatingwebhookconfigurations,validatingwebhookconfigurations -l app.kubernetes.io/name=atom-operator
#   kubectl delete namespace atom-operator-system
#   kubectl delete clusterrolebindings,clusterroles -l app.kubernetes.io/name=atom-operator
HEAD
bin/kustomize build config/default | sed "s|: controller:latest$|: $image|"
