# Apart from the other samples, since it is there to be edited and watched.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - apps_v2_atom_rollout.yaml
