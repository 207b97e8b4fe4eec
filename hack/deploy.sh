#!/usr/bin/env bash
# Puts the operator on the cluster in KUBECONFIG, or takes it off. Run it through make.
set -euo pipefail

NAMESPACE=atom-operator-system
DEPLOYMENT=deployment/atom-operator-controller-manager
ATOM_CRD=atoms.apps.atom
EARLIER_PODS=$(sed -n '/name: ATOM_EARLIER_PODS/{n;s/.*value: //p;}' config/manager/manager.yaml)

# KUBECTL may carry arguments, such as --context.
# shellcheck disable=SC2086
kubectl() { command ${KUBECTL:-kubectl} "$@"; }
die() { echo "$*" >&2; exit 1; }

# render OVERLAY [IMAGE] < EXTRA: builds the overlay, with extra kustomization lines, leaving config/ as it is.
render() (
  dir=$(mktemp -d bin/overlay.XXXXXX)
  trap 'rm -r "$dir"' EXIT
  { echo "resources: [../../$1]" && cat; } >"$dir/kustomization.yaml"
  if [[ -n ${2:-} ]]; then
    (cd "$dir" && ../kustomize edit set image "controller=$2")
  fi
  bin/kustomize build "$dir"
)

deploy() {
  local manifests
  manifests=$(render "$1" "$2" </dev/null)
  # Pods of an earlier release would admit the Atom CRD's new fields unchecked, so those come last.
  if [[ -n $(kubectl -n $NAMESPACE get pods -l "$EARLIER_PODS" --field-selector=status.phase=Running -o name) ]]; then
    kubectl apply -l '!apps.atom/keep-conversion' -f - <<<"$manifests"
    kubectl -n $NAMESPACE rollout status $DEPLOYMENT --timeout=5m
    kubectl -n $NAMESPACE wait --for=delete configmap/atom-operator-upgrade --timeout=5m
  fi
  kubectl apply -f - <<<"$manifests"
  kubectl -n $NAMESPACE rollout status $DEPLOYMENT --timeout=5m

  # A ready pod takes a moment to be reachable through its Service.
  local deadline=$((SECONDS + 60)) output
  until output=$(kubectl create --dry-run=server -n default -f config/samples/apps_v1_atom.yaml 2>&1) ||
    [[ $output != *"failed calling webhook"* && $output != *"conversion webhook"* ]]; do
    ((SECONDS < deadline)) || die "The API server cannot reach the operator's webhooks: $output"
    sleep 0.5
  done
}

undeploy() {
  # Deleting the CRDs would delete every app. Without its webhook, the Atom CRD
  # must stop converting, or it could not be read.
  if [[ -n $(kubectl get crd $ATOM_CRD --ignore-not-found -o name) ]]; then
    [[ ${FORCE:-} == true || $(kubectl get crd $ATOM_CRD -o 'jsonpath={.status.storedVersions[*]}') != *" "* ]] ||
      die "Atoms are still being migrated; see docs/upgrades.md. Wait, or run: make undeploy FORCE=true"
    kubectl patch crd $ATOM_CRD --type=merge -p '{"spec":{"conversion":{"strategy":"None","webhook":null}}}'
  fi
  render "$1" <<'EOF' | kubectl delete --ignore-not-found -f -
patches:
  - target: {kind: CustomResourceDefinition}
    patch: '{$patch: delete, apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: any}}'
EOF
}

uninstall() {
  local installed atoms
  installed=$(kubectl get crd $ATOM_CRD --ignore-not-found -o name)
  if [[ -n $installed && ${FORCE:-} != true ]]; then
    atoms=$(kubectl get $ATOM_CRD --all-namespaces --no-headers --ignore-not-found -o custom-columns=:.metadata.namespace,:.metadata.name)
    [[ -z $atoms ]] || die "Deleting the CRDs would delete these Atoms and their apps:
$atoms
Delete them first (--cascade=orphan keeps the apps running), or run: make uninstall FORCE=true"
  fi
  kubectl delete --ignore-not-found -k config/crd
}

case ${1:-} in
deploy | undeploy | uninstall) "$@" ;;
*) die "usage: deploy.sh deploy OVERLAY IMAGE | undeploy OVERLAY | uninstall" ;;
esac
