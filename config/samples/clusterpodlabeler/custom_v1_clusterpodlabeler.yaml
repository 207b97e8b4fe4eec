apiVersion: custom.k8s.io/v1
kind: ClusterPodLabeler
metadata:
  name: ownership
spec:
  namespaceSelector:
    matchExpressions:
      - {key: team, operator: Exists}
  fromNamespaceLabels:
    - team
  copyLabels:
    - fromNamespace: cost-centre
      fallback: unassigned
    - fromNode: kubernetes.io/arch
      to: arch
