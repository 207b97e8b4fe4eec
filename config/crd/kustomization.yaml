# The CRDs alone, without a conversion webhook.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - bases/apps.atom_atoms.yaml
  - bases/custom.k8s.io_clusterpodlabelers.yaml
  - bases/custom.k8s.io_podlabelers.yaml
  - bases/noderequest.example.com_noderequests.yaml
