apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: noderequests.noderequest.example.com
spec:
  group: noderequest.example.com
  names:
    kind: Noderequest
    listKind: NoderequestList
    plural: noderequests
    shortNames:
    - nr
    singular: noderequest
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.NodeCpu
      name: CPU
      type: string
    - jsonPath: .status.resources.cpu.percent
      name: CPU%
      type: integer
    - jsonPath: .status.NodeMem
      name: Memory
      type: string
    - jsonPath: .status.resources.memory.percent
      name: Memory%
      type: integer
    - jsonPath: .status.resources.pods.requested
      name: Pods
      type: string
    - jsonPath: .status.state
      name: State
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.resources.cpu.free
      name: Free-CPU
      priority: 1
      type: string
    - jsonPath: .status.resources.memory.free
      name: Free-Memory
      priority: 1
      type: string
    - jsonPath: .status.resources.pods.free
      name: Free-Pods
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Status
      priority: 1
      type: string
    - jsonPath: .status.devices
      name: Devices
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Noderequest shows what the pods on the Node of the same name request. The
          operator keeps one for each Node, with the Node's labels.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: 'Spec is empty: there is nothing to configure.'
            type: object
          status:
            description: Status is what is requested on the Node.
            properties:
              NodeCpu:
                description: NodeCpu is the CPU requested, such as "2832m".
                type: string
              NodeCpuRate:
                description: NodeCpuRate is the CPU requested as a whole percentage
                  of the allocatable, such as "70".
                type: string
              NodeMem:
                description: NodeMem is the memory requested, such as "2493Mi".
                type: string
              NodeMemRate:
                description: NodeMemRate is the memory requested as a whole percentage
                  of the allocatable, such as "33".
                type: string
              NodeName:
                description: NodeName is the Node's name.
                type: string
              antiAffinityKeys:
                description: |-
                  AntiAffinityKeys are the topology keys by which pods on the Node keep others away,
                  through required anti-affinity. It has the first 16 by name.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              conditions:
                description: Conditions are Ready, Reconciling and Stalled. Stalled
                  is true if there is no such Node.
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              devices:
                description: Devices gives the requested and the allocatable amount
                  of each extended resource, such as "nvidia.com/gpu=2/8".
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              reclaimable:
                additionalProperties:
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                  x-kubernetes-int-or-string: true
                description: |-
                  Reclaimable is the part of what is requested that an ordinary pod could get: that of pods
                  which are terminating, or have a negative priority. A resource with none is left out.
                type: object
              resources:
                additionalProperties:
                  description: ResourceStatus is the use of one resource on a Node.
                  properties:
                    allocatable:
                      anyOf:
                      - type: integer
                      - type: string
                      description: Allocatable is what the Node offers to pods.
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    free:
                      anyOf:
                      - type: integer
                      - type: string
                      description: Free is what is allocatable and not requested.
                        It is never negative.
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    limits:
                      anyOf:
                      - type: integer
                      - type: string
                      description: Limits is the sum of the limits that pods have
                        set.
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    percent:
                      description: Percent is requested over allocatable, rounded
                        down; 0 if nothing is allocatable.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    requested:
                      anyOf:
                      - type: integer
                      - type: string
                      description: Requested is the sum of the pods' requests.
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                  required:
                  - allocatable
                  - free
                  - limits
                  - percent
                  - requested
                  type: object
                description: |-
                  Resources has an entry for each resource that the Node offers or a pod asks
                  for, and "pods" for the number of pods.
                type: object
              state:
                description: State is Ready, NotReady or Unknown, followed by ",SchedulingDisabled"
                  if the Node is cordoned.
                type: string
              taints:
                description: Taints are the Node's taints.
                items:
                  description: |-
                    The node this Taint is attached to has the "effect" on
                    any pod that does not tolerate the Taint.
                  properties:
                    effect:
                      description: |-
                        Required. The effect of the taint on pods
                        that do not tolerate the taint.
                        Valid effects are NoSchedule, PreferNoSchedule and NoExecute.
                      type: string
                    key:
                      description: Required. The taint key to be applied to a node.
                      type: string
                    timeAdded:
                      description: TimeAdded represents the time at which the taint
                        was added.
                      format: date-time
                      pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                      type: string
                    value:
                      description: The taint value corresponding to the taint key.
                      type: string
                  required:
                  - effect
                  - key
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
