# Installs the operator from its catalog. Put your CATALOG_IMG in the CatalogSource.
apiVersion: v1
kind: Namespace
metadata:
  name: atom-operator-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: atom-operator
  namespace: atom-operator-system
spec:
  displayName: Atom Operator
  sourceType: grpc
  image: example.com/atom-operator-catalog:v0.3.0
  grpcPodConfig:
    securityContextConfig: restricted
---
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: atom-operator
  namespace: atom-operator-system
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: atom-operator
  namespace: atom-operator-system
spec:
  name: atom-operator
  channel: stable
  source: atom-operator
  sourceNamespace: atom-operator-system
