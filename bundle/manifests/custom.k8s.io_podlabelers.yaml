apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    api-approved.kubernetes.io: unapproved, not a Kubernetes project API
    controller-gen.kubebuilder.io/version: v0.23.0
  creationTimestamp: null
  labels:
    app.kubernetes.io/name: atom-operator
  name: podlabelers.custom.k8s.io
spec:
  group: custom.k8s.io
  names:
    kind: PodLabeler
    listKind: PodLabelerList
    plural: podlabelers
    shortNames:
    - pl
    singular: podlabeler
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.matched
      name: Matched
      type: integer
    - jsonPath: .status.labelled
      name: Labelled
      type: integer
    - jsonPath: .status.skipped
      name: Skipped
      type: integer
    - jsonPath: .status.pending
      name: Pending
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          PodLabeler is a rule that keeps labels on the matching pods of its namespace,
          and takes them off again when it no longer applies.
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
            description: Spec says which pods get which labels.
            properties:
              copyLabels:
                description: CopyLabels are further labels to copy, each of which
                  may have another key on the pod, and a fallback.
                items:
                  description: CopiedLabel is a label that is copied from a pod's
                    node or from its namespace.
                  properties:
                    fallback:
                      description: |-
                        Fallback is the value for when the node or namespace lacks the key. It may be
                        empty. Without it, the label is then not set.
                      type: string
                    fromNamespace:
                      description: FromNamespace is a key of the namespace's. Give
                        either this or fromNode.
                      type: string
                    fromNode:
                      description: FromNode is a key of the node's. It must be on
                        the operator's --allowed-node-labels.
                      type: string
                    to:
                      description: To is the key on the pod. It defaults to the key
                        that is copied.
                      type: string
                  type: object
                nullable: true
                type: array
                x-kubernetes-list-type: atomic
              dryRun:
                description: |-
                  DryRun keeps the rule from changing any pod, and has the status report what it
                  would change. Labels that it has already set stay.
                type: boolean
              fromNamespaceLabels:
                description: FromNamespaceLabels are keys to copy from the namespace.
                items:
                  type: string
                nullable: true
                type: array
                x-kubernetes-list-type: set
              fromNodeLabels:
                description: |-
                  FromNodeLabels are keys to copy from each pod's node. They must be on the
                  operator's --allowed-node-labels.
                items:
                  type: string
                nullable: true
                type: array
                x-kubernetes-list-type: set
              labelKey:
                description: LabelKey is the key of one label to set.
                type: string
              labelValue:
                description: LabelValue is the value for labelKey. It may be empty.
                type: string
              labels:
                additionalProperties:
                  type: string
                description: Labels are further labels to set.
                nullable: true
                type: object
              selector:
                description: |-
                  Selector picks pods by their own labels, not by those that rules wrote.
                  Without it, every pod in the namespace matches. It may have 256 labels, and
                  256 expressions with 1,024 values in all.
                nullable: true
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          nullable: true
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    nullable: true
                    type: object
                type: object
                x-kubernetes-map-type: atomic
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status says how many pods have them, and why others do not.
            properties:
              conditions:
                description: Conditions are Ready, Reconciling, Stalled and Conflict.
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
              firstObservedVersion:
                description: |-
                  FirstObservedVersion is the resource version at which the operator first saw
                  the rule. It tells which is older of two rules made in the same second.
                type: string
              labelled:
                description: Labelled counts the matched pods that have all of the
                  rule's labels.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              matched:
                description: Matched counts the pods that the selector picks, other
                  than those being deleted.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              observedGeneration:
                description: |-
                  ObservedGeneration is the generation of the spec that this status describes.
                  It is -1 until the operator has seen the rule.
                format: int64
                type: integer
              pending:
                description: Pending counts the pods that are about to be changed
                  or, in a dry run, would be.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              skipped:
                description: Skipped counts the pods on which a label cannot be set
                  or undone.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              skips:
                description: Skips gives the reason for up to ten of the skipped pods.
                items:
                  description: Skip is why a label cannot be set or undone on a pod.
                  properties:
                    key:
                      description: Key is the label's key.
                      type: string
                    message:
                      description: Message names what stands in the way.
                      type: string
                    pod:
                      description: Pod is the pod's name.
                      type: string
                    reason:
                      description: Reason is Conflict, WouldOrphan, WouldAdopt, WouldDisconnect,
                        Contested or PatchFailed.
                      type: string
                  required:
                  - key
                  - message
                  - pod
                  - reason
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              wouldChange:
                description: WouldChange gives, in a dry run, the change to up to
                  ten of the pending pods.
                items:
                  description: Change is what a rule would do to a pod.
                  properties:
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are those that would be added or overwritten.
                      type: object
                    pod:
                      description: Pod is the pod's name.
                      type: string
                    undone:
                      description: Undone are the keys that would be removed or get
                        their old value back.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - pod
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
status:
  acceptedNames:
    kind: ""
    plural: ""
  conditions: null
  storedVersions: null
