# Apart from the other samples, since it is Ready only on a cluster that has storage for its claim.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - apps_v2_atom_whole_app.yaml
