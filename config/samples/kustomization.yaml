apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# apps_v2_atom_whole_app.yaml is left out, since it is Ready only on a cluster that has storage for its claim.
# So is apps_v2_atom_rollout.yaml, which is there to be edited and watched.
resources:
  - apps_v1_atom.yaml
  - apps_v2_atom.yaml
  - apps_v2_atom_production.yaml
  - custom_v1_podlabeler.yaml
