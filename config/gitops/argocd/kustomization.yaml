# Adds the health checks to the argocd-cm of the build that includes it. See docs/gitops.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
# The scripts are copied from a ConfigMap that is left out of the output. A generator's `behavior: merge`
# would have to know argocd-cm's namespace.
configMapGenerator:
- name: atom-health-checks
  files:
  - atom=atom.lua
  - podlabeler=podlabeler.lua
  options:
    annotations:
      config.kubernetes.io/local-config: "true"
replacements:
- source: {kind: ConfigMap, name: atom-health-checks, fieldPath: data.atom}
  targets:
  - select: {kind: ConfigMap, name: argocd-cm}
    fieldPaths: ["data.[resource.customizations.health.apps.atom_Atom]"]
    options: {create: true}
- source: {kind: ConfigMap, name: atom-health-checks, fieldPath: data.podlabeler}
  targets:
  - select: {kind: ConfigMap, name: argocd-cm}
    fieldPaths:
    - data.[resource.customizations.health.custom.k8s.io_PodLabeler]
    - data.[resource.customizations.health.custom.k8s.io_ClusterPodLabeler]
    options: {create: true}
