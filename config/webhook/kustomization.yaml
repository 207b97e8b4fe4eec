apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - manifests.yaml
  - service.yaml
patches:
  - path: own_crd_only.yaml
  - path: statefulsets_only.yaml
