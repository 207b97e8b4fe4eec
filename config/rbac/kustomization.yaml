apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - service_account.yaml
  - role.yaml
  - role_binding.yaml
  - leader_election.yaml
  - own_namespace.yaml
  - metrics_reader.yaml
  - secret_reader.yaml
  - user_roles.yaml
