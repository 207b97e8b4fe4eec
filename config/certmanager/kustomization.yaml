# The operator with a webhook certificate from cert-manager.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../operator
  - ca.yaml
  - certificate.yaml
patches:
  - path: mount.yaml
  - path: inject_ca.yaml
    target: {kind: (Mutating|Validating)WebhookConfiguration}
  - path: inject_ca.yaml
    target: {kind: CustomResourceDefinition, name: atoms.apps.atom}
