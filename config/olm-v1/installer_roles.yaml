# Generated from bundle/ by `make olm-v1-roles`. Do not edit.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: atom-operator-installer
  namespace: atom-operator-system
rules:
- apiGroups:
  - cert-manager.io
  resources:
  - certificates
  verbs:
  - create
- apiGroups:
  - cert-manager.io
  resourceNames:
  - atom-operator-controller-manager-service-cert
  resources:
  - certificates
  verbs:
  - get
  - patch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - create
- apiGroups:
  - apps
  resourceNames:
  - atom-operator-controller-manager
  resources:
  - deployments
  verbs:
  - get
  - patch
- apiGroups:
  - cert-manager.io
  resources:
  - issuers
  verbs:
  - create
- apiGroups:
  - cert-manager.io
  resourceNames:
  - atom-operator-controller-manager-service-cert-selfsigned-issuer
  resources:
  - issuers
  verbs:
  - get
  - patch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - create
- apiGroups:
  - policy
  resourceNames:
  - atom-operator-controller-manager
  resources:
  - poddisruptionbudgets
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - create
- apiGroups:
  - ""
  resourceNames:
  - atom-operator-controller-manager
  resources:
  - serviceaccounts
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - create
- apiGroups:
  - ""
  resourceNames:
  - atom-operator-controller-manager-metrics-service
  - atom-operator-controller-manager-service
  resources:
  - services
  verbs:
  - get
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: atom-operator-installer
rules:
- apiGroups:
  - olm.operatorframework.io
  resourceNames:
  - atom-operator
  resources:
  - clusterextensions/finalizers
  verbs:
  - update
- apiGroups:
  - cert-manager.io
  resources:
  - certificates
  verbs:
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - clusterrolebindings
  verbs:
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - clusterrolebindings
  verbs:
  - create
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - atom-operator.v0.1.-10rkqmknpqjzyu4rme521pqbfgik9lptkgpgfa1ptub
  - atom-operator.v0.1.-uzo2pg8bi9iy5jm9cjexon7acp3p44q8wqda2s5l26s
  - atom-operator.v0.2.-9owprmu9gjz36qqy5edyu6rhtsy9odnfce3f38whyqo
  - atom-operator.v0.2.-uzo2pg8bi9iy5jm9cjexon7acp3p44q8wqda2s5l26s
  - atom-operator.v0.3-2eu2qbmaax4u2iptisicg3vq3fb7idyh6liqghfph6py
  - atom-operator.v0.3-2jy3zlrqa5nr1ixxw97w93bucioq84sutye1tvjh1vmi
  resources:
  - clusterrolebindings
  verbs:
  - get
  - patch
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - atom-operator.v0.1.-10rkqmknpqjzyu4rme521pqbfgik9lptkgpgfa1ptub
  - atom-operator.v0.1.-uzo2pg8bi9iy5jm9cjexon7acp3p44q8wqda2s5l26s
  - atom-operator.v0.2.-9owprmu9gjz36qqy5edyu6rhtsy9odnfce3f38whyqo
  - atom-operator.v0.2.-uzo2pg8bi9iy5jm9cjexon7acp3p44q8wqda2s5l26s
  resources:
  - clusterrolebindings
  verbs:
  - delete
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - clusterroles
  verbs:
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - clusterroles
  verbs:
  - create
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - atom-operator-edit
  - atom-operator-metrics-reader
  - atom-operator-secret-reader
  - atom-operator-view
  - atom-operator.v0.1.-10rkqmknpqjzyu4rme521pqbfgik9lptkgpgfa1ptub
  - atom-operator.v0.1.-uzo2pg8bi9iy5jm9cjexon7acp3p44q8wqda2s5l26s
  - atom-operator.v0.2.-9owprmu9gjz36qqy5edyu6rhtsy9odnfce3f38whyqo
  - atom-operator.v0.2.-uzo2pg8bi9iy5jm9cjexon7acp3p44q8wqda2s5l26s
  - atom-operator.v0.3-2eu2qbmaax4u2iptisicg3vq3fb7idyh6liqghfph6py
  - atom-operator.v0.3-2jy3zlrqa5nr1ixxw97w93bucioq84sutye1tvjh1vmi
  resources:
  - clusterroles
  verbs:
  - get
  - patch
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - atom-operator.v0.1.-10rkqmknpqjzyu4rme521pqbfgik9lptkgpgfa1ptub
  - atom-operator.v0.1.-uzo2pg8bi9iy5jm9cjexon7acp3p44q8wqda2s5l26s
  - atom-operator.v0.2.-9owprmu9gjz36qqy5edyu6rhtsy9odnfce3f38whyqo
  - atom-operator.v0.2.-uzo2pg8bi9iy5jm9cjexon7acp3p44q8wqda2s5l26s
  resources:
  - clusterroles
  verbs:
  - delete
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - create
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - atoms.apps.atom
  - clusterpodlabelers.custom.k8s.io
  - noderequests.noderequest.example.com
  - podlabelers.custom.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - get
  - patch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
  - watch
- apiGroups:
  - cert-manager.io
  resources:
  - issuers
  verbs:
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - mutatingwebhookconfigurations
  verbs:
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - mutatingwebhookconfigurations
  verbs:
  - create
- apiGroups:
  - admissionregistration.k8s.io
  resourceNames:
  - conversion.apps.atom
  - default.apps.atom
  - matom.kb.io
  resources:
  - mutatingwebhookconfigurations
  verbs:
  - get
  - patch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - validatingwebhookconfigurations
  verbs:
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - validatingwebhookconfigurations
  verbs:
  - create
- apiGroups:
  - admissionregistration.k8s.io
  resourceNames:
  - vatom.kb.io
  - vclusterpodlabeler.kb.io
  - vpodlabeler.kb.io
  resources:
  - validatingwebhookconfigurations
  verbs:
  - get
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: atom-operator-installer-grants
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - serviceaccounts
  - services
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - events
  - limitranges
  - replicationcontrollers
  - resourcequotas
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - create
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - delete
  - list
  - patch
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - atoms.apps.atom
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - atoms.apps.atom
  resources:
  - customresourcedefinitions/status
  verbs:
  - patch
- apiGroups:
  - apps
  resources:
  - controllerrevisions
  - deployments
  - statefulsets
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - apps
  resources:
  - daemonsets
  - replicasets
  verbs:
  - list
- apiGroups:
  - apps.atom
  resources:
  - atoms
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - apps.atom
  resources:
  - atoms/finalizers
  verbs:
  - update
- apiGroups:
  - apps.atom
  resources:
  - atoms/status
  verbs:
  - patch
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - autoscaling
  resources:
  - horizontalpodautoscalers
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - batch
  resources:
  - cronjobs
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - create
  - delete
  - list
  - watch
- apiGroups:
  - custom.k8s.io
  resources:
  - clusterpodlabelers
  - podlabelers
  verbs:
  - list
  - watch
- apiGroups:
  - custom.k8s.io
  resources:
  - clusterpodlabelers/status
  - podlabelers/status
  verbs:
  - update
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - gateway.networking.k8s.io
  resources:
  - gateways
  verbs:
  - get
- apiGroups:
  - gateway.networking.k8s.io
  resources:
  - httproutes
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - monitoring.coreos.com
  resources:
  - podmonitors
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - networking.k8s.io
  resources:
  - ingressclasses
  verbs:
  - get
- apiGroups:
  - networking.k8s.io
  resources:
  - ingresses
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - noderequest.example.com
  resources:
  - noderequests
  verbs:
  - create
  - delete
  - list
  - patch
  - watch
- apiGroups:
  - noderequest.example.com
  resources:
  - noderequests/status
  verbs:
  - patch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - storage.k8s.io
  resources:
  - storageclasses
  verbs:
  - get
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - atom-operator-leader
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - ""
  resourceNames:
  - atom-operator-options
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - ""
  resourceNames:
  - atom-operator-upgrade
  resources:
  - configmaps
  verbs:
  - get
  - create
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
- apiGroups:
  - apps
  resourceNames:
  - atom-operator-controller-manager
  resources:
  - deployments
  verbs:
  - get
- apiGroups:
  - ""
  resourceNames:
  - atom-operator-controller-manager-service-cert
  resources:
  - secrets
  verbs:
  - get
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apps.atom
  resources:
  - atoms
  verbs:
  - create
  - update
  - patch
  - delete
  - deletecollection
- apiGroups:
  - apps.atom
  resources:
  - atoms/scale
  verbs:
  - update
  - patch
- apiGroups:
  - custom.k8s.io
  resources:
  - podlabelers
  verbs:
  - create
  - update
  - patch
  - delete
  - deletecollection
- nonResourceURLs:
  - /metrics
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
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
