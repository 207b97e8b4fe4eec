# These add the operator's kinds to the built-in view, edit and admin roles. A ClusterPodLabeler
# overrides every tenant, so neither grants writing one.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [apps.atom]
    resources: [atoms, atoms/scale, atoms/status]
    verbs: [get, list, watch]
  - apiGroups: [custom.k8s.io]
    resources: [podlabelers, podlabelers/status, clusterpodlabelers, clusterpodlabelers/status]
    verbs: [get, list, watch]
  - apiGroups: [noderequest.example.com]
    resources: [noderequests, noderequests/status]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [apps.atom]
    resources: [atoms]
    verbs: [create, update, patch, delete, deletecollection]
  - apiGroups: [apps.atom]
    resources: [atoms/scale]
    verbs: [update, patch]
  - apiGroups: [custom.k8s.io]
    resources: [podlabelers]
    verbs: [create, update, patch, delete, deletecollection]
