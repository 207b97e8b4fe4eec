# Apart from the other samples, since it needs an administrator and reaches beyond one namespace.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - custom_v1_clusterpodlabeler.yaml
