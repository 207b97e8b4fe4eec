# Put your CATALOG_IMG in the ClusterCatalog.
apiVersion: olm.operatorframework.io/v1
kind: ClusterCatalog
metadata:
  name: atom-operator
spec:
  source:
    type: Image
    image:
      ref: example.com/atom-operator-catalog:v0.3.0
---
# WARNING: deleting this ClusterExtension deletes the CRDs, every Atom, and every app whose
# deletionPolicy is not Orphan. docs/olm-v1.md says how to uninstall and keep the apps.
apiVersion: olm.operatorframework.io/v1
kind: ClusterExtension
metadata:
  name: atom-operator
  annotations:
    kubernetes.io/description: >-
      WARNING: deleting this deletes every Atom, and every app whose deletionPolicy is not Orphan.
      To keep the apps, first run: kubectl delete atoms --all -A --cascade=orphan
spec:
  namespace: atom-operator-system
  serviceAccount:
    name: atom-operator-installer
  source:
    sourceType: Catalog
    catalog:
      packageName: atom-operator
      # Pinned, since the installer has the rights for no later release.
      version: 0.3.0
      selector:
        matchLabels:
          olm.operatorframework.io/metadata.name: atom-operator
