apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - apps_v1_atom.yaml
  - apps_v2_atom.yaml
  - apps_v2_atom_production.yaml
  - custom_v1_podlabeler.yaml
