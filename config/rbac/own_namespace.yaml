# For reading the options, and for knowing when an upgrade is over.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: own-namespace
  namespace: system
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [atom-operator-options]
    verbs: [get]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [atom-operator-upgrade]
    verbs: [get, create, patch, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: own-namespace
  namespace: system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: own-namespace}
subjects:
  - {kind: ServiceAccount, name: controller-manager, namespace: system}
