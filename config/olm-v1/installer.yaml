# The account as which OLM installs the operator.
apiVersion: v1
kind: Namespace
metadata:
  name: atom-operator-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: atom-operator-installer
  namespace: atom-operator-system
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: atom-operator-installer
  namespace: atom-operator-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: atom-operator-installer}
subjects:
  - {kind: ServiceAccount, name: atom-operator-installer, namespace: atom-operator-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: atom-operator-installer
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: atom-operator-installer}
subjects:
  - {kind: ServiceAccount, name: atom-operator-installer, namespace: atom-operator-system}
---
# An account may make a role only with rights that it holds, or with `escalate`. That verb
# cannot be limited to named roles when they are created, so it would amount to cluster-admin.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: atom-operator-installer-grants
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: atom-operator-installer-grants}
subjects:
  - {kind: ServiceAccount, name: atom-operator-installer, namespace: atom-operator-system}
