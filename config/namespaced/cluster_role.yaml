# What has no namespaced form: checking authors and metrics clients, and taking every Atom through an upgrade.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: atom-operator-manager-role
rules:
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [atoms.apps.atom]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions/status]
    resourceNames: [atoms.apps.atom]
    verbs: [patch]
  - apiGroups: [apps.atom]
    resources: [atoms]
    verbs: [get, list, patch]
  - apiGroups: [apps.atom]
    resources: [atoms/status]
    verbs: [patch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
