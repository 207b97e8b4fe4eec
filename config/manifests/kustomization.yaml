# What operator-sdk makes the bundle from.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# A console offers the first example of each kind, so the simplest stay in front.
sortOptions: {order: fifo}
resources:
  - bases/atom-operator.clusterserviceversion.yaml
  - ../operator
  - ../samples
  - ../samples/whole-app
  - ../samples/rollout
  - ../samples/clusterpodlabeler
  - ../samples/noderequest
  - ../scorecard
  - certificate_rbac.yaml
patches:
  - path: under_olm.yaml
  # The scorecard wants each example to show a status.
  - target: {kind: Atom|PodLabeler|ClusterPodLabeler|Noderequest}
    patch: |-
      - {op: add, path: /status, value: {observedGeneration: 1}}
