apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  creationTimestamp: null
  labels:
    app.kubernetes.io/name: atom-operator
    rbac.authorization.k8s.io/aggregate-to-view: "true"
  name: atom-operator-view
rules:
- apiGroups:
  - apps.atom
  resources:
  - atoms
  - atoms/scale
  - atoms/status
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - custom.k8s.io
  resources:
  - podlabelers
  - podlabelers/status
  - clusterpodlabelers
  - clusterpodlabelers/status
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - noderequest.example.com
  resources:
  - noderequests
  - noderequests/status
  verbs:
  - get
  - list
  - watch
