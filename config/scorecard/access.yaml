# Where the scorecard runs, and what its live tests may do.
apiVersion: v1
kind: Namespace
metadata:
  name: atom-operator-scorecard
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: scorecard
  namespace: atom-operator-scorecard
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: scorecard
  namespace: atom-operator-scorecard
rules:
  - apiGroups: [apps.atom, custom.k8s.io]
    resources: [atoms, podlabelers]
    verbs: [get, create, update, patch, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, create, patch, delete]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, create, delete]
  # Admission asks this of the author of an Atom that has an account.
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: scorecard
  namespace: atom-operator-scorecard
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: scorecard}
subjects:
  - {kind: ServiceAccount, name: scorecard, namespace: atom-operator-scorecard}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: atom-operator-scorecard
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list]
  - apiGroups: [noderequest.example.com]
    resources: [noderequests]
    verbs: [get]
  - apiGroups: [custom.k8s.io]
    resources: [clusterpodlabelers]
    verbs: [create, delete]
  # Admission asks this of a ClusterPodLabeler's author.
  - apiGroups: [""]
    resources: [pods]
    verbs: [patch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [atoms.apps.atom]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: atom-operator-scorecard
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: atom-operator-scorecard}
subjects:
  - {kind: ServiceAccount, name: scorecard, namespace: atom-operator-scorecard}
