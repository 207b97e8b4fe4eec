# The operator under OLM v1. Deleting this deletes the Atom CRD, and so the apps: see docs/olm-v1.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - installer.yaml
  - installer_roles.yaml
  - extension.yaml
