# The operator for a bare cluster: it makes and rotates its own webhook certificate.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../operator
  - certificate_rbac.yaml
# Without a checkout, the operator is removed by this label.
labels:
  - pairs:
      app.kubernetes.io/name: atom-operator
