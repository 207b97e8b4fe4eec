apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: atoms.apps.atom
spec:
  group: apps.atom
  names:
    kind: Atom
    listKind: AtomList
    plural: atoms
    shortNames:
    - at
    singular: atom
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.summary.ready
      name: Ready
      type: string
    - jsonPath: .status.summary.image
      name: Image
      type: string
    - jsonPath: .status.summary.service
      name: Service
      type: string
    - jsonPath: .status.summary.ports
      name: Ports
      type: string
    - jsonPath: .status.summary.status
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.selector
      name: Selector
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: 'Atom runs an app: a Deployment and, optionally, a Service, both
          named after it.'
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
            description: Spec is the app to run.
            properties:
              deployment:
                description: |-
                  Deployment is any Deployment's spec; see `kubectl explain deployment.spec`.
                  Missing template labels come from the selector. A missing selector comes
                  from the template's labels, or else from the Atom's name. Without replicas,
                  whoever scales the Deployment is left alone.
                properties:
                  minReadySeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  paused:
                    type: boolean
                  progressDeadlineSeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  replicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  revisionHistoryLimit:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  selector:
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
                  strategy:
                    nullable: true
                    properties:
                      rollingUpdate:
                        nullable: true
                        properties:
                          maxSurge:
                            anyOf:
                            - type: integer
                            - type: string
                            maximum: 2147483647
                            minimum: -2147483648
                            x-kubernetes-int-or-string: true
                          maxUnavailable:
                            anyOf:
                            - type: integer
                            - type: string
                            maximum: 2147483647
                            minimum: -2147483648
                            x-kubernetes-int-or-string: true
                        type: object
                      type:
                        type: string
                    type: object
                  template:
                    properties:
                      metadata:
                        nullable: true
                        properties:
                          annotations:
                            additionalProperties:
                              type: string
                            nullable: true
                            type: object
                          creationTimestamp:
                            format: date-time
                            nullable: true
                            pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                            type: string
                          finalizers:
                            items:
                              type: string
                            nullable: true
                            type: array
                          generateName:
                            type: string
                          labels:
                            additionalProperties:
                              type: string
                            nullable: true
                            type: object
                          name:
                            type: string
                          namespace:
                            type: string
                        type: object
                      spec:
                        nullable: true
                        properties:
                          activeDeadlineSeconds:
                            format: int64
                            type: integer
                          affinity:
                            nullable: true
                            properties:
                              nodeAffinity:
                                nullable: true
                                properties:
                                  preferredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        preference:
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
                                            matchFields:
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
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        weight:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                      required:
                                      - preference
                                      - weight
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  requiredDuringSchedulingIgnoredDuringExecution:
                                    nullable: true
                                    properties:
                                      nodeSelectorTerms:
                                        items:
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
                                            matchFields:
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
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    required:
                                    - nodeSelectorTerms
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                              podAffinity:
                                nullable: true
                                properties:
                                  preferredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        podAffinityTerm:
                                          properties:
                                            labelSelector:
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
                                            matchLabelKeys:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            mismatchLabelKeys:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            namespaceSelector:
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
                                            namespaces:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            topologyKey:
                                              type: string
                                          required:
                                          - topologyKey
                                          type: object
                                        weight:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                      required:
                                      - podAffinityTerm
                                      - weight
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  requiredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        labelSelector:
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
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        namespaceSelector:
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
                                        namespaces:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        topologyKey:
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                type: object
                              podAntiAffinity:
                                nullable: true
                                properties:
                                  preferredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        podAffinityTerm:
                                          properties:
                                            labelSelector:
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
                                            matchLabelKeys:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            mismatchLabelKeys:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            namespaceSelector:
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
                                            namespaces:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            topologyKey:
                                              type: string
                                          required:
                                          - topologyKey
                                          type: object
                                        weight:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                      required:
                                      - podAffinityTerm
                                      - weight
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  requiredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        labelSelector:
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
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        namespaceSelector:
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
                                        namespaces:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        topologyKey:
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                type: object
                            type: object
                          automountServiceAccountToken:
                            type: boolean
                          containers:
                            items:
                              properties:
                                args:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                command:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                env:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        nullable: true
                                        type: string
                                      valueFrom:
                                        nullable: true
                                        properties:
                                          configMapKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fieldRef:
                                            nullable: true
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fileKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              optional:
                                                default: false
                                                type: boolean
                                              path:
                                                type: string
                                              volumeName:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            - volumeName
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          resourceFieldRef:
                                            nullable: true
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                        type: object
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      prefix:
                                        type: string
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                image:
                                  type: string
                                imagePullPolicy:
                                  type: string
                                lifecycle:
                                  nullable: true
                                  properties:
                                    postStart:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    preStop:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    stopSignal:
                                      type: string
                                  type: object
                                livenessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                name:
                                  type: string
                                ports:
                                  items:
                                    properties:
                                      containerPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      hostIP:
                                        type: string
                                      hostPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      name:
                                        type: string
                                      protocol:
                                        default: TCP
                                        type: string
                                    required:
                                    - containerPort
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - containerPort
                                  - protocol
                                  x-kubernetes-list-type: map
                                readinessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                resizePolicy:
                                  items:
                                    properties:
                                      resourceName:
                                        type: string
                                      restartPolicy:
                                        type: string
                                    required:
                                    - resourceName
                                    - restartPolicy
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                resources:
                                  nullable: true
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-map-keys:
                                      - name
                                      x-kubernetes-list-type: map
                                    limits:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                  type: object
                                restartPolicy:
                                  type: string
                                restartPolicyRules:
                                  items:
                                    properties:
                                      action:
                                        type: string
                                      exitCodes:
                                        nullable: true
                                        properties:
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: set
                                        required:
                                        - operator
                                        type: object
                                    required:
                                    - action
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                securityContext:
                                  nullable: true
                                  properties:
                                    allowPrivilegeEscalation:
                                      type: boolean
                                    appArmorProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    capabilities:
                                      nullable: true
                                      properties:
                                        add:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        drop:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    privileged:
                                      type: boolean
                                    procMount:
                                      type: string
                                    readOnlyRootFilesystem:
                                      type: boolean
                                    runAsGroup:
                                      format: int64
                                      type: integer
                                    runAsNonRoot:
                                      type: boolean
                                    runAsUser:
                                      format: int64
                                      type: integer
                                    seLinuxOptions:
                                      nullable: true
                                      properties:
                                        level:
                                          type: string
                                        role:
                                          type: string
                                        type:
                                          type: string
                                        user:
                                          type: string
                                      type: object
                                    seccompProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    windowsOptions:
                                      nullable: true
                                      properties:
                                        gmsaCredentialSpec:
                                          type: string
                                        gmsaCredentialSpecName:
                                          type: string
                                        hostProcess:
                                          type: boolean
                                        runAsUserName:
                                          type: string
                                      type: object
                                  type: object
                                startupProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                stdin:
                                  type: boolean
                                stdinOnce:
                                  type: boolean
                                terminationMessagePath:
                                  type: string
                                terminationMessagePolicy:
                                  type: string
                                tty:
                                  type: boolean
                                volumeDevices:
                                  items:
                                    properties:
                                      devicePath:
                                        type: string
                                      name:
                                        type: string
                                    required:
                                    - devicePath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - devicePath
                                  x-kubernetes-list-type: map
                                volumeMounts:
                                  items:
                                    properties:
                                      bindMountOptions:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                      mountPath:
                                        type: string
                                      mountPropagation:
                                        type: string
                                      name:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      recursiveReadOnly:
                                        type: string
                                      subPath:
                                        type: string
                                      subPathExpr:
                                        type: string
                                    required:
                                    - mountPath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - mountPath
                                  x-kubernetes-list-type: map
                                workingDir:
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          dnsConfig:
                            nullable: true
                            properties:
                              nameservers:
                                items:
                                  type: string
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              options:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      nullable: true
                                      type: string
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              searches:
                                items:
                                  type: string
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                          dnsPolicy:
                            type: string
                          enableServiceLinks:
                            type: boolean
                          ephemeralContainers:
                            items:
                              properties:
                                args:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                command:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                env:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        nullable: true
                                        type: string
                                      valueFrom:
                                        nullable: true
                                        properties:
                                          configMapKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fieldRef:
                                            nullable: true
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fileKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              optional:
                                                default: false
                                                type: boolean
                                              path:
                                                type: string
                                              volumeName:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            - volumeName
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          resourceFieldRef:
                                            nullable: true
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                        type: object
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      prefix:
                                        type: string
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                image:
                                  type: string
                                imagePullPolicy:
                                  type: string
                                lifecycle:
                                  nullable: true
                                  properties:
                                    postStart:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    preStop:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    stopSignal:
                                      type: string
                                  type: object
                                livenessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                name:
                                  type: string
                                ports:
                                  items:
                                    properties:
                                      containerPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      hostIP:
                                        type: string
                                      hostPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      name:
                                        type: string
                                      protocol:
                                        default: TCP
                                        type: string
                                    required:
                                    - containerPort
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - containerPort
                                  - protocol
                                  x-kubernetes-list-type: map
                                readinessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                resizePolicy:
                                  items:
                                    properties:
                                      resourceName:
                                        type: string
                                      restartPolicy:
                                        type: string
                                    required:
                                    - resourceName
                                    - restartPolicy
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                resources:
                                  nullable: true
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-map-keys:
                                      - name
                                      x-kubernetes-list-type: map
                                    limits:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                  type: object
                                restartPolicy:
                                  type: string
                                restartPolicyRules:
                                  items:
                                    properties:
                                      action:
                                        type: string
                                      exitCodes:
                                        nullable: true
                                        properties:
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: set
                                        required:
                                        - operator
                                        type: object
                                    required:
                                    - action
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                securityContext:
                                  nullable: true
                                  properties:
                                    allowPrivilegeEscalation:
                                      type: boolean
                                    appArmorProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    capabilities:
                                      nullable: true
                                      properties:
                                        add:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        drop:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    privileged:
                                      type: boolean
                                    procMount:
                                      type: string
                                    readOnlyRootFilesystem:
                                      type: boolean
                                    runAsGroup:
                                      format: int64
                                      type: integer
                                    runAsNonRoot:
                                      type: boolean
                                    runAsUser:
                                      format: int64
                                      type: integer
                                    seLinuxOptions:
                                      nullable: true
                                      properties:
                                        level:
                                          type: string
                                        role:
                                          type: string
                                        type:
                                          type: string
                                        user:
                                          type: string
                                      type: object
                                    seccompProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    windowsOptions:
                                      nullable: true
                                      properties:
                                        gmsaCredentialSpec:
                                          type: string
                                        gmsaCredentialSpecName:
                                          type: string
                                        hostProcess:
                                          type: boolean
                                        runAsUserName:
                                          type: string
                                      type: object
                                  type: object
                                startupProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                stdin:
                                  type: boolean
                                stdinOnce:
                                  type: boolean
                                targetContainerName:
                                  type: string
                                terminationMessagePath:
                                  type: string
                                terminationMessagePolicy:
                                  type: string
                                tty:
                                  type: boolean
                                volumeDevices:
                                  items:
                                    properties:
                                      devicePath:
                                        type: string
                                      name:
                                        type: string
                                    required:
                                    - devicePath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - devicePath
                                  x-kubernetes-list-type: map
                                volumeMounts:
                                  items:
                                    properties:
                                      bindMountOptions:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                      mountPath:
                                        type: string
                                      mountPropagation:
                                        type: string
                                      name:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      recursiveReadOnly:
                                        type: string
                                      subPath:
                                        type: string
                                      subPathExpr:
                                        type: string
                                    required:
                                    - mountPath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - mountPath
                                  x-kubernetes-list-type: map
                                workingDir:
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          evictionResponders:
                            items:
                              properties:
                                name:
                                  minLength: 1
                                  type: string
                                priority:
                                  format: int32
                                  maximum: 100000
                                  minimum: 0
                                  type: integer
                              required:
                              - name
                              - priority
                              type: object
                              x-kubernetes-map-type: atomic
                            maxItems: 10
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          hostAliases:
                            items:
                              properties:
                                hostnames:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                ip:
                                  type: string
                              required:
                              - ip
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - ip
                            x-kubernetes-list-type: map
                          hostIPC:
                            type: boolean
                          hostNetwork:
                            type: boolean
                          hostPID:
                            type: boolean
                          hostUsers:
                            type: boolean
                          hostname:
                            type: string
                          hostnameOverride:
                            type: string
                          imagePullSecrets:
                            items:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          initContainers:
                            items:
                              properties:
                                args:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                command:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                env:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        nullable: true
                                        type: string
                                      valueFrom:
                                        nullable: true
                                        properties:
                                          configMapKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fieldRef:
                                            nullable: true
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fileKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              optional:
                                                default: false
                                                type: boolean
                                              path:
                                                type: string
                                              volumeName:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            - volumeName
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          resourceFieldRef:
                                            nullable: true
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                        type: object
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      prefix:
                                        type: string
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                image:
                                  type: string
                                imagePullPolicy:
                                  type: string
                                lifecycle:
                                  nullable: true
                                  properties:
                                    postStart:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    preStop:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    stopSignal:
                                      type: string
                                  type: object
                                livenessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                name:
                                  type: string
                                ports:
                                  items:
                                    properties:
                                      containerPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      hostIP:
                                        type: string
                                      hostPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      name:
                                        type: string
                                      protocol:
                                        default: TCP
                                        type: string
                                    required:
                                    - containerPort
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - containerPort
                                  - protocol
                                  x-kubernetes-list-type: map
                                readinessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                resizePolicy:
                                  items:
                                    properties:
                                      resourceName:
                                        type: string
                                      restartPolicy:
                                        type: string
                                    required:
                                    - resourceName
                                    - restartPolicy
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                resources:
                                  nullable: true
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-map-keys:
                                      - name
                                      x-kubernetes-list-type: map
                                    limits:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                  type: object
                                restartPolicy:
                                  type: string
                                restartPolicyRules:
                                  items:
                                    properties:
                                      action:
                                        type: string
                                      exitCodes:
                                        nullable: true
                                        properties:
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: set
                                        required:
                                        - operator
                                        type: object
                                    required:
                                    - action
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                securityContext:
                                  nullable: true
                                  properties:
                                    allowPrivilegeEscalation:
                                      type: boolean
                                    appArmorProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    capabilities:
                                      nullable: true
                                      properties:
                                        add:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        drop:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    privileged:
                                      type: boolean
                                    procMount:
                                      type: string
                                    readOnlyRootFilesystem:
                                      type: boolean
                                    runAsGroup:
                                      format: int64
                                      type: integer
                                    runAsNonRoot:
                                      type: boolean
                                    runAsUser:
                                      format: int64
                                      type: integer
                                    seLinuxOptions:
                                      nullable: true
                                      properties:
                                        level:
                                          type: string
                                        role:
                                          type: string
                                        type:
                                          type: string
                                        user:
                                          type: string
                                      type: object
                                    seccompProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    windowsOptions:
                                      nullable: true
                                      properties:
                                        gmsaCredentialSpec:
                                          type: string
                                        gmsaCredentialSpecName:
                                          type: string
                                        hostProcess:
                                          type: boolean
                                        runAsUserName:
                                          type: string
                                      type: object
                                  type: object
                                startupProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                stdin:
                                  type: boolean
                                stdinOnce:
                                  type: boolean
                                terminationMessagePath:
                                  type: string
                                terminationMessagePolicy:
                                  type: string
                                tty:
                                  type: boolean
                                volumeDevices:
                                  items:
                                    properties:
                                      devicePath:
                                        type: string
                                      name:
                                        type: string
                                    required:
                                    - devicePath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - devicePath
                                  x-kubernetes-list-type: map
                                volumeMounts:
                                  items:
                                    properties:
                                      bindMountOptions:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                      mountPath:
                                        type: string
                                      mountPropagation:
                                        type: string
                                      name:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      recursiveReadOnly:
                                        type: string
                                      subPath:
                                        type: string
                                      subPathExpr:
                                        type: string
                                    required:
                                    - mountPath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - mountPath
                                  x-kubernetes-list-type: map
                                workingDir:
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          nodeName:
                            type: string
                          nodeSelector:
                            additionalProperties:
                              type: string
                            nullable: true
                            type: object
                            x-kubernetes-map-type: atomic
                          os:
                            nullable: true
                            properties:
                              name:
                                type: string
                            required:
                            - name
                            type: object
                          overhead:
                            additionalProperties:
                              maxItems: 0
                              maxLength: 64
                              maxProperties: 0
                              minItems: 1
                              minProperties: 1
                              not:
                                enum:
                                - true
                                - false
                              pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                              x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            type: object
                          preemptionPolicy:
                            type: string
                          priority:
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                          priorityClassName:
                            type: string
                          readinessGates:
                            items:
                              properties:
                                conditionType:
                                  type: string
                              required:
                              - conditionType
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          resourceClaims:
                            items:
                              properties:
                                name:
                                  type: string
                                resourceClaimName:
                                  type: string
                                resourceClaimTemplateName:
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          resources:
                            nullable: true
                            properties:
                              claims:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    request:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                x-kubernetes-list-type: map
                              limits:
                                additionalProperties:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                type: object
                              requests:
                                additionalProperties:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                type: object
                            type: object
                          restartPolicy:
                            type: string
                          runtimeClassName:
                            type: string
                          schedulerName:
                            type: string
                          schedulingGates:
                            items:
                              properties:
                                name:
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          schedulingGroup:
                            nullable: true
                            properties:
                              podGroupName:
                                type: string
                            type: object
                          securityContext:
                            nullable: true
                            properties:
                              appArmorProfile:
                                nullable: true
                                properties:
                                  localhostProfile:
                                    type: string
                                  type:
                                    type: string
                                required:
                                - type
                                type: object
                              fsGroup:
                                format: int64
                                type: integer
                              fsGroupChangePolicy:
                                type: string
                              runAsGroup:
                                format: int64
                                type: integer
                              runAsNonRoot:
                                type: boolean
                              runAsUser:
                                format: int64
                                type: integer
                              seLinuxChangePolicy:
                                type: string
                              seLinuxOptions:
                                nullable: true
                                properties:
                                  level:
                                    type: string
                                  role:
                                    type: string
                                  type:
                                    type: string
                                  user:
                                    type: string
                                type: object
                              seccompProfile:
                                nullable: true
                                properties:
                                  localhostProfile:
                                    type: string
                                  type:
                                    type: string
                                required:
                                - type
                                type: object
                              supplementalGroups:
                                items:
                                  format: int64
                                  type: integer
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              supplementalGroupsPolicy:
                                type: string
                              sysctls:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              windowsOptions:
                                nullable: true
                                properties:
                                  gmsaCredentialSpec:
                                    type: string
                                  gmsaCredentialSpecName:
                                    type: string
                                  hostProcess:
                                    type: boolean
                                  runAsUserName:
                                    type: string
                                type: object
                            type: object
                          serviceAccount:
                            type: string
                          serviceAccountName:
                            type: string
                          setHostnameAsFQDN:
                            type: boolean
                          shareProcessNamespace:
                            type: boolean
                          subdomain:
                            type: string
                          terminationGracePeriodSeconds:
                            format: int64
                            type: integer
                          tolerations:
                            items:
                              properties:
                                effect:
                                  type: string
                                key:
                                  type: string
                                operator:
                                  type: string
                                tolerationSeconds:
                                  format: int64
                                  type: integer
                                value:
                                  nullable: true
                                  type: string
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          topologySpreadConstraints:
                            items:
                              properties:
                                labelSelector:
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
                                matchLabelKeys:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                maxSkew:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                minDomains:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                nodeAffinityPolicy:
                                  type: string
                                nodeTaintsPolicy:
                                  type: string
                                topologyKey:
                                  type: string
                                whenUnsatisfiable:
                                  type: string
                              required:
                              - maxSkew
                              - topologyKey
                              - whenUnsatisfiable
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - topologyKey
                            - whenUnsatisfiable
                            x-kubernetes-list-type: map
                          volumes:
                            items:
                              properties:
                                awsElasticBlockStore:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    partition:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    readOnly:
                                      type: boolean
                                    volumeID:
                                      type: string
                                  required:
                                  - volumeID
                                  type: object
                                azureDisk:
                                  nullable: true
                                  properties:
                                    cachingMode:
                                      type: string
                                    diskName:
                                      type: string
                                    diskURI:
                                      type: string
                                    fsType:
                                      default: ext4
                                      type: string
                                    kind:
                                      type: string
                                    readOnly:
                                      default: false
                                      type: boolean
                                  required:
                                  - diskName
                                  - diskURI
                                  type: object
                                azureFile:
                                  nullable: true
                                  properties:
                                    readOnly:
                                      type: boolean
                                    secretName:
                                      type: string
                                    shareName:
                                      type: string
                                  required:
                                  - secretName
                                  - shareName
                                  type: object
                                cephfs:
                                  nullable: true
                                  properties:
                                    monitors:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretFile:
                                      type: string
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    user:
                                      type: string
                                  required:
                                  - monitors
                                  type: object
                                cinder:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    volumeID:
                                      type: string
                                  required:
                                  - volumeID
                                  type: object
                                configMap:
                                  nullable: true
                                  properties:
                                    defaultMode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    defaultUser:
                                      format: int64
                                      type: integer
                                    items:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          mode:
                                            format: int32
                                            maximum: 2147483647
                                            minimum: -2147483648
                                            type: integer
                                          path:
                                            type: string
                                          user:
                                            format: int64
                                            type: integer
                                        required:
                                        - key
                                        - path
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    name:
                                      default: ""
                                      type: string
                                    optional:
                                      type: boolean
                                  type: object
                                  x-kubernetes-map-type: atomic
                                csi:
                                  nullable: true
                                  properties:
                                    driver:
                                      type: string
                                    fsType:
                                      type: string
                                    nodePublishSecretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    readOnly:
                                      type: boolean
                                    volumeAttributes:
                                      additionalProperties:
                                        type: string
                                      nullable: true
                                      type: object
                                  required:
                                  - driver
                                  type: object
                                downwardAPI:
                                  nullable: true
                                  properties:
                                    defaultMode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    defaultUser:
                                      format: int64
                                      type: integer
                                    items:
                                      items:
                                        properties:
                                          fieldRef:
                                            nullable: true
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          mode:
                                            format: int32
                                            maximum: 2147483647
                                            minimum: -2147483648
                                            type: integer
                                          path:
                                            type: string
                                          resourceFieldRef:
                                            nullable: true
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          user:
                                            format: int64
                                            type: integer
                                        required:
                                        - path
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                emptyDir:
                                  nullable: true
                                  properties:
                                    medium:
                                      type: string
                                    mode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    sizeLimit:
                                      maxItems: 0
                                      maxLength: 64
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                        - true
                                        - false
                                      pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                      x-kubernetes-preserve-unknown-fields: true
                                  type: object
                                ephemeral:
                                  nullable: true
                                  properties:
                                    volumeClaimTemplate:
                                      nullable: true
                                      properties:
                                        metadata:
                                          nullable: true
                                          properties:
                                            annotations:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                            creationTimestamp:
                                              format: date-time
                                              nullable: true
                                              pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                                              type: string
                                            finalizers:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                            generateName:
                                              type: string
                                            labels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                            name:
                                              type: string
                                            namespace:
                                              type: string
                                          type: object
                                        spec:
                                          properties:
                                            accessModes:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            dataSource:
                                              nullable: true
                                              properties:
                                                apiGroup:
                                                  type: string
                                                kind:
                                                  type: string
                                                name:
                                                  type: string
                                              required:
                                              - kind
                                              - name
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            dataSourceRef:
                                              nullable: true
                                              properties:
                                                apiGroup:
                                                  type: string
                                                kind:
                                                  type: string
                                                name:
                                                  type: string
                                                namespace:
                                                  type: string
                                              required:
                                              - kind
                                              - name
                                              type: object
                                            resources:
                                              nullable: true
                                              properties:
                                                limits:
                                                  additionalProperties:
                                                    maxItems: 0
                                                    maxLength: 64
                                                    maxProperties: 0
                                                    minItems: 1
                                                    minProperties: 1
                                                    not:
                                                      enum:
                                                      - true
                                                      - false
                                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  nullable: true
                                                  type: object
                                                requests:
                                                  additionalProperties:
                                                    maxItems: 0
                                                    maxLength: 64
                                                    maxProperties: 0
                                                    minItems: 1
                                                    minProperties: 1
                                                    not:
                                                      enum:
                                                      - true
                                                      - false
                                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  nullable: true
                                                  type: object
                                              type: object
                                            selector:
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
                                            storageClassName:
                                              type: string
                                            volumeAttributesClassName:
                                              type: string
                                            volumeMode:
                                              type: string
                                            volumeName:
                                              type: string
                                          type: object
                                      required:
                                      - spec
                                      type: object
                                  type: object
                                fc:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    lun:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    readOnly:
                                      type: boolean
                                    targetWWNs:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    wwids:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                flexVolume:
                                  nullable: true
                                  properties:
                                    driver:
                                      type: string
                                    fsType:
                                      type: string
                                    options:
                                      additionalProperties:
                                        type: string
                                      nullable: true
                                      type: object
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                  required:
                                  - driver
                                  type: object
                                flocker:
                                  nullable: true
                                  properties:
                                    datasetName:
                                      type: string
                                    datasetUUID:
                                      type: string
                                  type: object
                                gcePersistentDisk:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    partition:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    pdName:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - pdName
                                  type: object
                                gitRepo:
                                  nullable: true
                                  properties:
                                    directory:
                                      type: string
                                    repository:
                                      type: string
                                    revision:
                                      type: string
                                  required:
                                  - repository
                                  type: object
                                glusterfs:
                                  nullable: true
                                  properties:
                                    endpoints:
                                      type: string
                                    path:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - endpoints
                                  - path
                                  type: object
                                hostPath:
                                  nullable: true
                                  properties:
                                    path:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - path
                                  type: object
                                image:
                                  nullable: true
                                  properties:
                                    pullPolicy:
                                      type: string
                                    reference:
                                      type: string
                                  type: object
                                iscsi:
                                  nullable: true
                                  properties:
                                    chapAuthDiscovery:
                                      type: boolean
                                    chapAuthSession:
                                      type: boolean
                                    fsType:
                                      type: string
                                    initiatorName:
                                      type: string
                                    iqn:
                                      type: string
                                    iscsiInterface:
                                      default: default
                                      type: string
                                    lun:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    portals:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    targetPortal:
                                      type: string
                                  required:
                                  - iqn
                                  - lun
                                  - targetPortal
                                  type: object
                                name:
                                  type: string
                                nfs:
                                  nullable: true
                                  properties:
                                    path:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    server:
                                      type: string
                                  required:
                                  - path
                                  - server
                                  type: object
                                persistentVolumeClaim:
                                  nullable: true
                                  properties:
                                    claimName:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - claimName
                                  type: object
                                photonPersistentDisk:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    pdID:
                                      type: string
                                  required:
                                  - pdID
                                  type: object
                                portworxVolume:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    volumeID:
                                      type: string
                                  required:
                                  - volumeID
                                  type: object
                                projected:
                                  nullable: true
                                  properties:
                                    defaultMode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    defaultUser:
                                      format: int64
                                      type: integer
                                    sources:
                                      items:
                                        properties:
                                          clusterTrustBundle:
                                            nullable: true
                                            properties:
                                              labelSelector:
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
                                              name:
                                                type: string
                                              optional:
                                                type: boolean
                                              path:
                                                type: string
                                              signerName:
                                                type: string
                                              user:
                                                format: int64
                                                type: integer
                                            required:
                                            - path
                                            type: object
                                          configMap:
                                            nullable: true
                                            properties:
                                              items:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    mode:
                                                      format: int32
                                                      maximum: 2147483647
                                                      minimum: -2147483648
                                                      type: integer
                                                    path:
                                                      type: string
                                                    user:
                                                      format: int64
                                                      type: integer
                                                  required:
                                                  - key
                                                  - path
                                                  type: object
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          downwardAPI:
                                            nullable: true
                                            properties:
                                              items:
                                                items:
                                                  properties:
                                                    fieldRef:
                                                      nullable: true
                                                      properties:
                                                        apiVersion:
                                                          type: string
                                                        fieldPath:
                                                          type: string
                                                      required:
                                                      - fieldPath
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    mode:
                                                      format: int32
                                                      maximum: 2147483647
                                                      minimum: -2147483648
                                                      type: integer
                                                    path:
                                                      type: string
                                                    resourceFieldRef:
                                                      nullable: true
                                                      properties:
                                                        containerName:
                                                          type: string
                                                        divisor:
                                                          maxItems: 0
                                                          maxLength: 64
                                                          maxProperties: 0
                                                          minItems: 1
                                                          minProperties: 1
                                                          not:
                                                            enum:
                                                            - true
                                                            - false
                                                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                          x-kubernetes-preserve-unknown-fields: true
                                                        resource:
                                                          type: string
                                                      required:
                                                      - resource
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    user:
                                                      format: int64
                                                      type: integer
                                                  required:
                                                  - path
                                                  type: object
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            type: object
                                          podCertificate:
                                            nullable: true
                                            properties:
                                              certificateChainPath:
                                                type: string
                                              credentialBundlePath:
                                                type: string
                                              keyPath:
                                                type: string
                                              keyType:
                                                type: string
                                              maxExpirationSeconds:
                                                format: int32
                                                maximum: 2147483647
                                                minimum: -2147483648
                                                type: integer
                                              signerName:
                                                type: string
                                              user:
                                                format: int64
                                                type: integer
                                              userAnnotations:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            required:
                                            - keyType
                                            - signerName
                                            type: object
                                          secret:
                                            nullable: true
                                            properties:
                                              items:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    mode:
                                                      format: int32
                                                      maximum: 2147483647
                                                      minimum: -2147483648
                                                      type: integer
                                                    path:
                                                      type: string
                                                    user:
                                                      format: int64
                                                      type: integer
                                                  required:
                                                  - key
                                                  - path
                                                  type: object
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          serviceAccountToken:
                                            nullable: true
                                            properties:
                                              audience:
                                                type: string
                                              expirationSeconds:
                                                format: int64
                                                type: integer
                                              path:
                                                type: string
                                              user:
                                                format: int64
                                                type: integer
                                            required:
                                            - path
                                            type: object
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                quobyte:
                                  nullable: true
                                  properties:
                                    group:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    registry:
                                      type: string
                                    tenant:
                                      type: string
                                    user:
                                      type: string
                                    volume:
                                      type: string
                                  required:
                                  - registry
                                  - volume
                                  type: object
                                rbd:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    image:
                                      type: string
                                    keyring:
                                      default: /etc/ceph/keyring
                                      type: string
                                    monitors:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    pool:
                                      default: rbd
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    user:
                                      default: admin
                                      type: string
                                  required:
                                  - image
                                  - monitors
                                  type: object
                                scaleIO:
                                  nullable: true
                                  properties:
                                    fsType:
                                      default: xfs
                                      type: string
                                    gateway:
                                      type: string
                                    protectionDomain:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    sslEnabled:
                                      type: boolean
                                    storageMode:
                                      default: ThinProvisioned
                                      type: string
                                    storagePool:
                                      type: string
                                    system:
                                      type: string
                                    volumeName:
                                      type: string
                                  required:
                                  - gateway
                                  - secretRef
                                  - system
                                  type: object
                                secret:
                                  nullable: true
                                  properties:
                                    defaultMode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    defaultUser:
                                      format: int64
                                      type: integer
                                    items:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          mode:
                                            format: int32
                                            maximum: 2147483647
                                            minimum: -2147483648
                                            type: integer
                                          path:
                                            type: string
                                          user:
                                            format: int64
                                            type: integer
                                        required:
                                        - key
                                        - path
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    optional:
                                      type: boolean
                                    secretName:
                                      type: string
                                  type: object
                                storageos:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    volumeName:
                                      type: string
                                    volumeNamespace:
                                      type: string
                                  type: object
                                vsphereVolume:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    storagePolicyID:
                                      type: string
                                    storagePolicyName:
                                      type: string
                                    volumePath:
                                      type: string
                                  required:
                                  - volumePath
                                  type: object
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                        required:
                        - containers
                        type: object
                    type: object
                required:
                - template
                type: object
              service:
                description: |-
                  Service is any Service's spec; see `kubectl explain service.spec`. A missing
                  selector comes from the Deployment's. Removing this field deletes the Service.
                nullable: true
                properties:
                  allocateLoadBalancerNodePorts:
                    type: boolean
                  clusterIP:
                    type: string
                  clusterIPs:
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  externalIPs:
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  externalName:
                    type: string
                  externalTrafficPolicy:
                    type: string
                  healthCheckNodePort:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  internalTrafficPolicy:
                    type: string
                  ipFamilies:
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  ipFamilyPolicy:
                    type: string
                  loadBalancerClass:
                    type: string
                  loadBalancerIP:
                    type: string
                  loadBalancerSourceRanges:
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  ports:
                    items:
                      properties:
                        appProtocol:
                          type: string
                        name:
                          type: string
                        nodePort:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        port:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        protocol:
                          default: TCP
                          type: string
                        targetPort:
                          anyOf:
                          - type: integer
                          - type: string
                          maximum: 2147483647
                          minimum: -2147483648
                          x-kubernetes-int-or-string: true
                      required:
                      - port
                      type: object
                    nullable: true
                    type: array
                    x-kubernetes-list-map-keys:
                    - port
                    - protocol
                    x-kubernetes-list-type: map
                  publishNotReadyAddresses:
                    type: boolean
                  selector:
                    additionalProperties:
                      type: string
                    nullable: true
                    type: object
                    x-kubernetes-map-type: atomic
                  sessionAffinity:
                    type: string
                  sessionAffinityConfig:
                    nullable: true
                    properties:
                      clientIP:
                        nullable: true
                        properties:
                          timeoutSeconds:
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                        type: object
                    type: object
                  trafficDistribution:
                    type: string
                  type:
                    type: string
                type: object
            required:
            - deployment
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what is running and, when that is not what the
              spec asks for, why.
            properties:
              children:
                description: Children are the objects that the operator has written
                  for this Atom.
                items:
                  description: |-
                    ChildStatus records the operator's last write to a child, so that it can tell
                    without writing again whether the child is still as it should be.
                  properties:
                    appliedDigest:
                      description: AppliedDigest is an opaque digest of what was written.
                      type: string
                    generation:
                      description: Generation is the child's generation after the
                        write.
                      format: int64
                      type: integer
                    kind:
                      description: Kind is the child's kind.
                      type: string
                    name:
                      description: Name is the child's name.
                      type: string
                    ownedDigest:
                      description: |-
                        OwnedDigest is an opaque digest of the fields that the operator owned
                        afterwards. An edit by anyone else to one of them changes it.
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              conditions:
                description: |-
                  Conditions are Ready, Reconciling and Stalled, and Paused while it applies.
                  Ready is true only when the observed generation has fully rolled out.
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
              network:
                description: Network is the Service's status.
                properties:
                  conditions:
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
                  loadBalancer:
                    properties:
                      ingress:
                        items:
                          properties:
                            hostname:
                              type: string
                            ip:
                              type: string
                            ipMode:
                              type: string
                            ports:
                              items:
                                properties:
                                  error:
                                    maxLength: 316
                                    pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                                    type: string
                                  port:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    type: integer
                                  protocol:
                                    type: string
                                required:
                                - error
                                - port
                                - protocol
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                type: object
              observedGeneration:
                description: |-
                  ObservedGeneration is the generation of the spec that this status describes.
                  It is -1 until the operator has seen the Atom.
                format: int64
                type: integer
              selector:
                description: |-
                  Selector matches the app's pods, in the form that autoscalers and
                  `kubectl get pods -l` take.
                type: string
              summary:
                description: |-
                  Summary holds the columns of `kubectl get`. It is for people: programs
                  should read the other fields.
                properties:
                  image:
                    description: Image lists the containers' images, shortened to
                      fit the column.
                    type: string
                  ports:
                    description: Ports lists the Service's ports, such as "80:30080/TCP".
                    type: string
                  ready:
                    description: Ready is the number of ready pods over the number
                      wanted, such as "2/3".
                    type: string
                  service:
                    description: Service is the Service's type.
                    type: string
                  status:
                    description: Status is Ready, or the reason why not.
                    type: string
                type: object
              workflow:
                description: Workflow is the Deployment's status.
                properties:
                  availableReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  collisionCount:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  conditions:
                    items:
                      properties:
                        lastTransitionTime:
                          format: date-time
                          pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                          type: string
                        lastUpdateTime:
                          format: date-time
                          pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                          type: string
                        message:
                          type: string
                        reason:
                          type: string
                        status:
                          type: string
                        type:
                          type: string
                      required:
                      - type
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - type
                    x-kubernetes-list-type: map
                  observedGeneration:
                    format: int64
                    type: integer
                  readyReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  replicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  terminatingReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  unavailableReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  updatedReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: false
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.deployment.replicas
        statusReplicasPath: .status.workflow.replicas
      status: {}
  - additionalPrinterColumns:
    - jsonPath: .status.summary.ready
      name: Ready
      type: string
    - jsonPath: .status.summary.image
      name: Image
      type: string
    - jsonPath: .status.summary.service
      name: Service
      type: string
    - jsonPath: .status.summary.ports
      name: Ports
      type: string
    - jsonPath: .status.summary.status
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.selector
      name: Selector
      priority: 1
      type: string
    - jsonPath: .status.url
      name: URL
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v2
    schema:
      openAPIV3Schema:
        description: 'Atom runs a whole app: a Deployment or a StatefulSet, with its
          Services, routes, config, claims, CronJobs and more.'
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
            description: Spec is the app to run.
            properties:
              autoscaling:
                description: Autoscaling leaves the number of pods to a HorizontalPodAutoscaler.
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the child. The Atom's own
                      are not inherited.
                    nullable: true
                    type: object
                  behavior:
                    description: Behavior says how fast to scale; see `kubectl explain
                      hpa.spec.behavior`.
                    nullable: true
                    properties:
                      scaleDown:
                        nullable: true
                        properties:
                          policies:
                            items:
                              properties:
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                type:
                                  type: string
                                value:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              required:
                              - periodSeconds
                              - type
                              - value
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          selectPolicy:
                            type: string
                          stabilizationWindowSeconds:
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                          tolerance:
                            maxItems: 0
                            maxLength: 64
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                              - true
                              - false
                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      scaleUp:
                        nullable: true
                        properties:
                          policies:
                            items:
                              properties:
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                type:
                                  type: string
                                value:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              required:
                              - periodSeconds
                              - type
                              - value
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          selectPolicy:
                            type: string
                          stabilizationWindowSeconds:
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                          tolerance:
                            maxItems: 0
                            maxLength: 64
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                              - true
                              - false
                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to those inherited from the Atom,
                      and win over them.
                    nullable: true
                    type: object
                  maxReplicas:
                    description: MaxReplicas is the most pods to run. The namespace's
                      replica limit bounds it.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  metrics:
                    description: Metrics are further targets; see `kubectl explain
                      hpa.spec.metrics`.
                    items:
                      properties:
                        containerResource:
                          nullable: true
                          properties:
                            container:
                              type: string
                            name:
                              type: string
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                averageValue:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - container
                          - name
                          - target
                          type: object
                        external:
                          nullable: true
                          properties:
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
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
                              required:
                              - name
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                averageValue:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - metric
                          - target
                          type: object
                        object:
                          nullable: true
                          properties:
                            describedObject:
                              properties:
                                apiVersion:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                              required:
                              - kind
                              - name
                              type: object
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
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
                              required:
                              - name
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                averageValue:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - describedObject
                          - metric
                          - target
                          type: object
                        pods:
                          nullable: true
                          properties:
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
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
                              required:
                              - name
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                averageValue:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - metric
                          - target
                          type: object
                        resource:
                          nullable: true
                          properties:
                            name:
                              type: string
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                averageValue:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - name
                          - target
                          type: object
                        type:
                          type: string
                      required:
                      - type
                      type: object
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  minReplicas:
                    description: MinReplicas is the fewest pods to run. The default
                      is 1.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  name:
                    description: |-
                      Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                      That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                    type: string
                  targetCPUUtilizationPercentage:
                    description: |-
                      TargetCPUUtilizationPercentage is the average use of CPU to aim at, as a
                      percentage of what the pods request.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  targetMemoryUtilizationPercentage:
                    description: TargetMemoryUtilizationPercentage is the same for
                      memory.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                required:
                - maxReplicas
                type: object
              configMaps:
                description: |-
                  ConfigMaps are up to 32 ConfigMaps that are released, and rolled back, together with
                  the pod template. The template refers to each by its name.
                items:
                  description: ConfigMap describes config that is part of the app's
                    revision.
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations are set on the child. The Atom's own
                        are not inherited.
                      nullable: true
                      type: object
                    binaryData:
                      additionalProperties:
                        pattern: ^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$
                        type: string
                      description: BinaryData is any other content, in base64.
                      nullable: true
                      type: object
                    data:
                      additionalProperties:
                        nullable: true
                        type: string
                      description: Data is the text, by key.
                      nullable: true
                      type: object
                    immutable:
                      description: Immutable forbids any later change of the content
                        under this name.
                      type: boolean
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are added to those inherited from the Atom,
                        and win over them.
                      nullable: true
                      type: object
                    name:
                      description: |-
                        Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                        That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                      type: string
                  required:
                  - name
                  type: object
                nullable: true
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              cronJobs:
                description: CronJobs are up to 32 commands that run on a schedule.
                items:
                  description: |-
                    CronJob describes a CronJob. Give either a schedule and a command, which runs in
                    the app's own pod template, or a whole spec.
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations are set on the child. The Atom's own
                        are not inherited.
                      nullable: true
                      type: object
                    args:
                      description: Args replace the container's arguments. Without
                        a command, they go to the one that it has.
                      items:
                        type: string
                      nullable: true
                      type: array
                      x-kubernetes-list-type: atomic
                    command:
                      description: Command replaces the container's command, and its
                        arguments too.
                      items:
                        type: string
                      nullable: true
                      type: array
                      x-kubernetes-list-type: atomic
                    concurrencyPolicy:
                      description: ConcurrencyPolicy is Allow, the default, Forbid
                        or Replace.
                      type: string
                    container:
                      description: Container names the one to run. The default is
                        the one that `kubectl exec` would pick.
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are added to those inherited from the Atom,
                        and win over them.
                      nullable: true
                      type: object
                    name:
                      description: |-
                        Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                        That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                      type: string
                    podAnnotations:
                      additionalProperties:
                        type: string
                      description: PodAnnotations are added to those of the app's
                        template, and win over them.
                      nullable: true
                      type: object
                    podLabels:
                      additionalProperties:
                        type: string
                      description: PodLabels are set on a run's pod, which has none
                        of the app's. No Service or budget of the Atom's may select
                        them.
                      nullable: true
                      type: object
                    schedule:
                      description: Schedule is in cron format.
                      type: string
                    spec:
                      description: Spec, in place of all the above, is any CronJob's
                        spec; see `kubectl explain cronjob.spec`.
                      nullable: true
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    suspend:
                      description: Suspend stops further runs.
                      type: boolean
                    timeZone:
                      description: TimeZone is that of the schedule, such as Europe/Paris.
                        The default is the control plane's.
                      type: string
                  required:
                  - name
                  type: object
                nullable: true
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              deletionPolicy:
                description: |-
                  DeletionPolicy says what becomes of the children when the Atom is deleted. With Delete,
                  the default, they go too. With Orphan they keep running, and a new Atom of this name takes them back.
                type: string
              deployment:
                description: |-
                  Deployment is any Deployment's spec; see `kubectl explain deployment.spec`.
                  Missing template labels come from the selector. A missing selector comes
                  from the template's labels, or else from the Atom's name. Without replicas,
                  whoever scales the Deployment is left alone. Beside statefulSet it holds only
                  replicas, which is where `kubectl scale` reads and writes their number.
                properties:
                  minReadySeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  paused:
                    type: boolean
                  progressDeadlineSeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  replicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  revisionHistoryLimit:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  selector:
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
                  strategy:
                    nullable: true
                    properties:
                      rollingUpdate:
                        nullable: true
                        properties:
                          maxSurge:
                            anyOf:
                            - type: integer
                            - type: string
                            maximum: 2147483647
                            minimum: -2147483648
                            x-kubernetes-int-or-string: true
                          maxUnavailable:
                            anyOf:
                            - type: integer
                            - type: string
                            maximum: 2147483647
                            minimum: -2147483648
                            x-kubernetes-int-or-string: true
                        type: object
                      type:
                        type: string
                    type: object
                  template:
                    properties:
                      metadata:
                        nullable: true
                        properties:
                          annotations:
                            additionalProperties:
                              type: string
                            nullable: true
                            type: object
                          creationTimestamp:
                            format: date-time
                            nullable: true
                            pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                            type: string
                          finalizers:
                            items:
                              type: string
                            nullable: true
                            type: array
                          generateName:
                            type: string
                          labels:
                            additionalProperties:
                              type: string
                            nullable: true
                            type: object
                          name:
                            type: string
                          namespace:
                            type: string
                        type: object
                      spec:
                        nullable: true
                        properties:
                          activeDeadlineSeconds:
                            format: int64
                            type: integer
                          affinity:
                            nullable: true
                            properties:
                              nodeAffinity:
                                nullable: true
                                properties:
                                  preferredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        preference:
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
                                            matchFields:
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
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        weight:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                      required:
                                      - preference
                                      - weight
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  requiredDuringSchedulingIgnoredDuringExecution:
                                    nullable: true
                                    properties:
                                      nodeSelectorTerms:
                                        items:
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
                                            matchFields:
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
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    required:
                                    - nodeSelectorTerms
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                              podAffinity:
                                nullable: true
                                properties:
                                  preferredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        podAffinityTerm:
                                          properties:
                                            labelSelector:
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
                                            matchLabelKeys:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            mismatchLabelKeys:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            namespaceSelector:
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
                                            namespaces:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            topologyKey:
                                              type: string
                                          required:
                                          - topologyKey
                                          type: object
                                        weight:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                      required:
                                      - podAffinityTerm
                                      - weight
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  requiredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        labelSelector:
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
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        namespaceSelector:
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
                                        namespaces:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        topologyKey:
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                type: object
                              podAntiAffinity:
                                nullable: true
                                properties:
                                  preferredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        podAffinityTerm:
                                          properties:
                                            labelSelector:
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
                                            matchLabelKeys:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            mismatchLabelKeys:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            namespaceSelector:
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
                                            namespaces:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            topologyKey:
                                              type: string
                                          required:
                                          - topologyKey
                                          type: object
                                        weight:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                      required:
                                      - podAffinityTerm
                                      - weight
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  requiredDuringSchedulingIgnoredDuringExecution:
                                    items:
                                      properties:
                                        labelSelector:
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
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        namespaceSelector:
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
                                        namespaces:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        topologyKey:
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: atomic
                                type: object
                            type: object
                          automountServiceAccountToken:
                            type: boolean
                          containers:
                            items:
                              properties:
                                args:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                command:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                env:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        nullable: true
                                        type: string
                                      valueFrom:
                                        nullable: true
                                        properties:
                                          configMapKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fieldRef:
                                            nullable: true
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fileKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              optional:
                                                default: false
                                                type: boolean
                                              path:
                                                type: string
                                              volumeName:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            - volumeName
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          resourceFieldRef:
                                            nullable: true
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                        type: object
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      prefix:
                                        type: string
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                image:
                                  type: string
                                imagePullPolicy:
                                  type: string
                                lifecycle:
                                  nullable: true
                                  properties:
                                    postStart:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    preStop:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    stopSignal:
                                      type: string
                                  type: object
                                livenessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                name:
                                  type: string
                                ports:
                                  items:
                                    properties:
                                      containerPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      hostIP:
                                        type: string
                                      hostPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      name:
                                        type: string
                                      protocol:
                                        default: TCP
                                        type: string
                                    required:
                                    - containerPort
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - containerPort
                                  - protocol
                                  x-kubernetes-list-type: map
                                readinessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                resizePolicy:
                                  items:
                                    properties:
                                      resourceName:
                                        type: string
                                      restartPolicy:
                                        type: string
                                    required:
                                    - resourceName
                                    - restartPolicy
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                resources:
                                  nullable: true
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-map-keys:
                                      - name
                                      x-kubernetes-list-type: map
                                    limits:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                  type: object
                                restartPolicy:
                                  type: string
                                restartPolicyRules:
                                  items:
                                    properties:
                                      action:
                                        type: string
                                      exitCodes:
                                        nullable: true
                                        properties:
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: set
                                        required:
                                        - operator
                                        type: object
                                    required:
                                    - action
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                securityContext:
                                  nullable: true
                                  properties:
                                    allowPrivilegeEscalation:
                                      type: boolean
                                    appArmorProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    capabilities:
                                      nullable: true
                                      properties:
                                        add:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        drop:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    privileged:
                                      type: boolean
                                    procMount:
                                      type: string
                                    readOnlyRootFilesystem:
                                      type: boolean
                                    runAsGroup:
                                      format: int64
                                      type: integer
                                    runAsNonRoot:
                                      type: boolean
                                    runAsUser:
                                      format: int64
                                      type: integer
                                    seLinuxOptions:
                                      nullable: true
                                      properties:
                                        level:
                                          type: string
                                        role:
                                          type: string
                                        type:
                                          type: string
                                        user:
                                          type: string
                                      type: object
                                    seccompProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    windowsOptions:
                                      nullable: true
                                      properties:
                                        gmsaCredentialSpec:
                                          type: string
                                        gmsaCredentialSpecName:
                                          type: string
                                        hostProcess:
                                          type: boolean
                                        runAsUserName:
                                          type: string
                                      type: object
                                  type: object
                                startupProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                stdin:
                                  type: boolean
                                stdinOnce:
                                  type: boolean
                                terminationMessagePath:
                                  type: string
                                terminationMessagePolicy:
                                  type: string
                                tty:
                                  type: boolean
                                volumeDevices:
                                  items:
                                    properties:
                                      devicePath:
                                        type: string
                                      name:
                                        type: string
                                    required:
                                    - devicePath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - devicePath
                                  x-kubernetes-list-type: map
                                volumeMounts:
                                  items:
                                    properties:
                                      bindMountOptions:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                      mountPath:
                                        type: string
                                      mountPropagation:
                                        type: string
                                      name:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      recursiveReadOnly:
                                        type: string
                                      subPath:
                                        type: string
                                      subPathExpr:
                                        type: string
                                    required:
                                    - mountPath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - mountPath
                                  x-kubernetes-list-type: map
                                workingDir:
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          dnsConfig:
                            nullable: true
                            properties:
                              nameservers:
                                items:
                                  type: string
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              options:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      nullable: true
                                      type: string
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              searches:
                                items:
                                  type: string
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                          dnsPolicy:
                            type: string
                          enableServiceLinks:
                            type: boolean
                          ephemeralContainers:
                            items:
                              properties:
                                args:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                command:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                env:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        nullable: true
                                        type: string
                                      valueFrom:
                                        nullable: true
                                        properties:
                                          configMapKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fieldRef:
                                            nullable: true
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fileKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              optional:
                                                default: false
                                                type: boolean
                                              path:
                                                type: string
                                              volumeName:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            - volumeName
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          resourceFieldRef:
                                            nullable: true
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                        type: object
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      prefix:
                                        type: string
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                image:
                                  type: string
                                imagePullPolicy:
                                  type: string
                                lifecycle:
                                  nullable: true
                                  properties:
                                    postStart:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    preStop:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    stopSignal:
                                      type: string
                                  type: object
                                livenessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                name:
                                  type: string
                                ports:
                                  items:
                                    properties:
                                      containerPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      hostIP:
                                        type: string
                                      hostPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      name:
                                        type: string
                                      protocol:
                                        default: TCP
                                        type: string
                                    required:
                                    - containerPort
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - containerPort
                                  - protocol
                                  x-kubernetes-list-type: map
                                readinessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                resizePolicy:
                                  items:
                                    properties:
                                      resourceName:
                                        type: string
                                      restartPolicy:
                                        type: string
                                    required:
                                    - resourceName
                                    - restartPolicy
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                resources:
                                  nullable: true
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-map-keys:
                                      - name
                                      x-kubernetes-list-type: map
                                    limits:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                  type: object
                                restartPolicy:
                                  type: string
                                restartPolicyRules:
                                  items:
                                    properties:
                                      action:
                                        type: string
                                      exitCodes:
                                        nullable: true
                                        properties:
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: set
                                        required:
                                        - operator
                                        type: object
                                    required:
                                    - action
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                securityContext:
                                  nullable: true
                                  properties:
                                    allowPrivilegeEscalation:
                                      type: boolean
                                    appArmorProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    capabilities:
                                      nullable: true
                                      properties:
                                        add:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        drop:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    privileged:
                                      type: boolean
                                    procMount:
                                      type: string
                                    readOnlyRootFilesystem:
                                      type: boolean
                                    runAsGroup:
                                      format: int64
                                      type: integer
                                    runAsNonRoot:
                                      type: boolean
                                    runAsUser:
                                      format: int64
                                      type: integer
                                    seLinuxOptions:
                                      nullable: true
                                      properties:
                                        level:
                                          type: string
                                        role:
                                          type: string
                                        type:
                                          type: string
                                        user:
                                          type: string
                                      type: object
                                    seccompProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    windowsOptions:
                                      nullable: true
                                      properties:
                                        gmsaCredentialSpec:
                                          type: string
                                        gmsaCredentialSpecName:
                                          type: string
                                        hostProcess:
                                          type: boolean
                                        runAsUserName:
                                          type: string
                                      type: object
                                  type: object
                                startupProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                stdin:
                                  type: boolean
                                stdinOnce:
                                  type: boolean
                                targetContainerName:
                                  type: string
                                terminationMessagePath:
                                  type: string
                                terminationMessagePolicy:
                                  type: string
                                tty:
                                  type: boolean
                                volumeDevices:
                                  items:
                                    properties:
                                      devicePath:
                                        type: string
                                      name:
                                        type: string
                                    required:
                                    - devicePath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - devicePath
                                  x-kubernetes-list-type: map
                                volumeMounts:
                                  items:
                                    properties:
                                      bindMountOptions:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                      mountPath:
                                        type: string
                                      mountPropagation:
                                        type: string
                                      name:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      recursiveReadOnly:
                                        type: string
                                      subPath:
                                        type: string
                                      subPathExpr:
                                        type: string
                                    required:
                                    - mountPath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - mountPath
                                  x-kubernetes-list-type: map
                                workingDir:
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          evictionResponders:
                            items:
                              properties:
                                name:
                                  minLength: 1
                                  type: string
                                priority:
                                  format: int32
                                  maximum: 100000
                                  minimum: 0
                                  type: integer
                              required:
                              - name
                              - priority
                              type: object
                              x-kubernetes-map-type: atomic
                            maxItems: 10
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          hostAliases:
                            items:
                              properties:
                                hostnames:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                ip:
                                  type: string
                              required:
                              - ip
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - ip
                            x-kubernetes-list-type: map
                          hostIPC:
                            type: boolean
                          hostNetwork:
                            type: boolean
                          hostPID:
                            type: boolean
                          hostUsers:
                            type: boolean
                          hostname:
                            type: string
                          hostnameOverride:
                            type: string
                          imagePullSecrets:
                            items:
                              properties:
                                name:
                                  default: ""
                                  type: string
                              type: object
                              x-kubernetes-map-type: atomic
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          initContainers:
                            items:
                              properties:
                                args:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                command:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                env:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        nullable: true
                                        type: string
                                      valueFrom:
                                        nullable: true
                                        properties:
                                          configMapKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fieldRef:
                                            nullable: true
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fileKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              optional:
                                                default: false
                                                type: boolean
                                              path:
                                                type: string
                                              volumeName:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            - volumeName
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          resourceFieldRef:
                                            nullable: true
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            nullable: true
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                        type: object
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      prefix:
                                        type: string
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                image:
                                  type: string
                                imagePullPolicy:
                                  type: string
                                lifecycle:
                                  nullable: true
                                  properties:
                                    postStart:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    preStop:
                                      nullable: true
                                      properties:
                                        exec:
                                          nullable: true
                                          properties:
                                            command:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          type: object
                                        httpGet:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            httpHeaders:
                                              items:
                                                properties:
                                                  name:
                                                    type: string
                                                  value:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            path:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              type: string
                                            scheme:
                                              type: string
                                          required:
                                          - port
                                          type: object
                                        sleep:
                                          nullable: true
                                          properties:
                                            seconds:
                                              format: int64
                                              type: integer
                                          required:
                                          - seconds
                                          type: object
                                        tcpSocket:
                                          nullable: true
                                          properties:
                                            host:
                                              type: string
                                            port:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              x-kubernetes-int-or-string: true
                                          required:
                                          - port
                                          type: object
                                      type: object
                                    stopSignal:
                                      type: string
                                  type: object
                                livenessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                name:
                                  type: string
                                ports:
                                  items:
                                    properties:
                                      containerPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      hostIP:
                                        type: string
                                      hostPort:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        type: integer
                                      name:
                                        type: string
                                      protocol:
                                        default: TCP
                                        type: string
                                    required:
                                    - containerPort
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - containerPort
                                  - protocol
                                  x-kubernetes-list-type: map
                                readinessProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                resizePolicy:
                                  items:
                                    properties:
                                      resourceName:
                                        type: string
                                      restartPolicy:
                                        type: string
                                    required:
                                    - resourceName
                                    - restartPolicy
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                resources:
                                  nullable: true
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-map-keys:
                                      - name
                                      x-kubernetes-list-type: map
                                    limits:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        maxItems: 0
                                        maxLength: 64
                                        maxProperties: 0
                                        minItems: 1
                                        minProperties: 1
                                        not:
                                          enum:
                                          - true
                                          - false
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      type: object
                                  type: object
                                restartPolicy:
                                  type: string
                                restartPolicyRules:
                                  items:
                                    properties:
                                      action:
                                        type: string
                                      exitCodes:
                                        nullable: true
                                        properties:
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              format: int32
                                              maximum: 2147483647
                                              minimum: -2147483648
                                              type: integer
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: set
                                        required:
                                        - operator
                                        type: object
                                    required:
                                    - action
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                securityContext:
                                  nullable: true
                                  properties:
                                    allowPrivilegeEscalation:
                                      type: boolean
                                    appArmorProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    capabilities:
                                      nullable: true
                                      properties:
                                        add:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        drop:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    privileged:
                                      type: boolean
                                    procMount:
                                      type: string
                                    readOnlyRootFilesystem:
                                      type: boolean
                                    runAsGroup:
                                      format: int64
                                      type: integer
                                    runAsNonRoot:
                                      type: boolean
                                    runAsUser:
                                      format: int64
                                      type: integer
                                    seLinuxOptions:
                                      nullable: true
                                      properties:
                                        level:
                                          type: string
                                        role:
                                          type: string
                                        type:
                                          type: string
                                        user:
                                          type: string
                                      type: object
                                    seccompProfile:
                                      nullable: true
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      required:
                                      - type
                                      type: object
                                    windowsOptions:
                                      nullable: true
                                      properties:
                                        gmsaCredentialSpec:
                                          type: string
                                        gmsaCredentialSpecName:
                                          type: string
                                        hostProcess:
                                          type: boolean
                                        runAsUserName:
                                          type: string
                                      type: object
                                  type: object
                                startupProbe:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    failureThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    grpc:
                                      nullable: true
                                      properties:
                                        mode:
                                          type: string
                                        port:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        service:
                                          default: ""
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          type: string
                                        scheme:
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    initialDelaySeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    periodSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    successThreshold:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                    terminationGracePeriodSeconds:
                                      format: int64
                                      type: integer
                                    timeoutSeconds:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                stdin:
                                  type: boolean
                                stdinOnce:
                                  type: boolean
                                terminationMessagePath:
                                  type: string
                                terminationMessagePolicy:
                                  type: string
                                tty:
                                  type: boolean
                                volumeDevices:
                                  items:
                                    properties:
                                      devicePath:
                                        type: string
                                      name:
                                        type: string
                                    required:
                                    - devicePath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - devicePath
                                  x-kubernetes-list-type: map
                                volumeMounts:
                                  items:
                                    properties:
                                      bindMountOptions:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                      mountPath:
                                        type: string
                                      mountPropagation:
                                        type: string
                                      name:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      recursiveReadOnly:
                                        type: string
                                      subPath:
                                        type: string
                                      subPathExpr:
                                        type: string
                                    required:
                                    - mountPath
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - mountPath
                                  x-kubernetes-list-type: map
                                workingDir:
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          nodeName:
                            type: string
                          nodeSelector:
                            additionalProperties:
                              type: string
                            nullable: true
                            type: object
                            x-kubernetes-map-type: atomic
                          os:
                            nullable: true
                            properties:
                              name:
                                type: string
                            required:
                            - name
                            type: object
                          overhead:
                            additionalProperties:
                              maxItems: 0
                              maxLength: 64
                              maxProperties: 0
                              minItems: 1
                              minProperties: 1
                              not:
                                enum:
                                - true
                                - false
                              pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                              x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            type: object
                          preemptionPolicy:
                            type: string
                          priority:
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                          priorityClassName:
                            type: string
                          readinessGates:
                            items:
                              properties:
                                conditionType:
                                  type: string
                              required:
                              - conditionType
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          resourceClaims:
                            items:
                              properties:
                                name:
                                  type: string
                                resourceClaimName:
                                  type: string
                                resourceClaimTemplateName:
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          resources:
                            nullable: true
                            properties:
                              claims:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    request:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-map-keys:
                                - name
                                x-kubernetes-list-type: map
                              limits:
                                additionalProperties:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                type: object
                              requests:
                                additionalProperties:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                  x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                type: object
                            type: object
                          restartPolicy:
                            type: string
                          runtimeClassName:
                            type: string
                          schedulerName:
                            type: string
                          schedulingGates:
                            items:
                              properties:
                                name:
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          schedulingGroup:
                            nullable: true
                            properties:
                              podGroupName:
                                type: string
                            type: object
                          securityContext:
                            nullable: true
                            properties:
                              appArmorProfile:
                                nullable: true
                                properties:
                                  localhostProfile:
                                    type: string
                                  type:
                                    type: string
                                required:
                                - type
                                type: object
                              fsGroup:
                                format: int64
                                type: integer
                              fsGroupChangePolicy:
                                type: string
                              runAsGroup:
                                format: int64
                                type: integer
                              runAsNonRoot:
                                type: boolean
                              runAsUser:
                                format: int64
                                type: integer
                              seLinuxChangePolicy:
                                type: string
                              seLinuxOptions:
                                nullable: true
                                properties:
                                  level:
                                    type: string
                                  role:
                                    type: string
                                  type:
                                    type: string
                                  user:
                                    type: string
                                type: object
                              seccompProfile:
                                nullable: true
                                properties:
                                  localhostProfile:
                                    type: string
                                  type:
                                    type: string
                                required:
                                - type
                                type: object
                              supplementalGroups:
                                items:
                                  format: int64
                                  type: integer
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              supplementalGroupsPolicy:
                                type: string
                              sysctls:
                                items:
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              windowsOptions:
                                nullable: true
                                properties:
                                  gmsaCredentialSpec:
                                    type: string
                                  gmsaCredentialSpecName:
                                    type: string
                                  hostProcess:
                                    type: boolean
                                  runAsUserName:
                                    type: string
                                type: object
                            type: object
                          serviceAccount:
                            type: string
                          serviceAccountName:
                            type: string
                          setHostnameAsFQDN:
                            type: boolean
                          shareProcessNamespace:
                            type: boolean
                          subdomain:
                            type: string
                          terminationGracePeriodSeconds:
                            format: int64
                            type: integer
                          tolerations:
                            items:
                              properties:
                                effect:
                                  type: string
                                key:
                                  type: string
                                operator:
                                  type: string
                                tolerationSeconds:
                                  format: int64
                                  type: integer
                                value:
                                  nullable: true
                                  type: string
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          topologySpreadConstraints:
                            items:
                              properties:
                                labelSelector:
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
                                matchLabelKeys:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                maxSkew:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                minDomains:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                nodeAffinityPolicy:
                                  type: string
                                nodeTaintsPolicy:
                                  type: string
                                topologyKey:
                                  type: string
                                whenUnsatisfiable:
                                  type: string
                              required:
                              - maxSkew
                              - topologyKey
                              - whenUnsatisfiable
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - topologyKey
                            - whenUnsatisfiable
                            x-kubernetes-list-type: map
                          volumes:
                            items:
                              properties:
                                awsElasticBlockStore:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    partition:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    readOnly:
                                      type: boolean
                                    volumeID:
                                      type: string
                                  required:
                                  - volumeID
                                  type: object
                                azureDisk:
                                  nullable: true
                                  properties:
                                    cachingMode:
                                      type: string
                                    diskName:
                                      type: string
                                    diskURI:
                                      type: string
                                    fsType:
                                      default: ext4
                                      type: string
                                    kind:
                                      type: string
                                    readOnly:
                                      default: false
                                      type: boolean
                                  required:
                                  - diskName
                                  - diskURI
                                  type: object
                                azureFile:
                                  nullable: true
                                  properties:
                                    readOnly:
                                      type: boolean
                                    secretName:
                                      type: string
                                    shareName:
                                      type: string
                                  required:
                                  - secretName
                                  - shareName
                                  type: object
                                cephfs:
                                  nullable: true
                                  properties:
                                    monitors:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretFile:
                                      type: string
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    user:
                                      type: string
                                  required:
                                  - monitors
                                  type: object
                                cinder:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    volumeID:
                                      type: string
                                  required:
                                  - volumeID
                                  type: object
                                configMap:
                                  nullable: true
                                  properties:
                                    defaultMode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    defaultUser:
                                      format: int64
                                      type: integer
                                    items:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          mode:
                                            format: int32
                                            maximum: 2147483647
                                            minimum: -2147483648
                                            type: integer
                                          path:
                                            type: string
                                          user:
                                            format: int64
                                            type: integer
                                        required:
                                        - key
                                        - path
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    name:
                                      default: ""
                                      type: string
                                    optional:
                                      type: boolean
                                  type: object
                                  x-kubernetes-map-type: atomic
                                csi:
                                  nullable: true
                                  properties:
                                    driver:
                                      type: string
                                    fsType:
                                      type: string
                                    nodePublishSecretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    readOnly:
                                      type: boolean
                                    volumeAttributes:
                                      additionalProperties:
                                        type: string
                                      nullable: true
                                      type: object
                                  required:
                                  - driver
                                  type: object
                                downwardAPI:
                                  nullable: true
                                  properties:
                                    defaultMode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    defaultUser:
                                      format: int64
                                      type: integer
                                    items:
                                      items:
                                        properties:
                                          fieldRef:
                                            nullable: true
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          mode:
                                            format: int32
                                            maximum: 2147483647
                                            minimum: -2147483648
                                            type: integer
                                          path:
                                            type: string
                                          resourceFieldRef:
                                            nullable: true
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          user:
                                            format: int64
                                            type: integer
                                        required:
                                        - path
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                emptyDir:
                                  nullable: true
                                  properties:
                                    medium:
                                      type: string
                                    mode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    sizeLimit:
                                      maxItems: 0
                                      maxLength: 64
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                        - true
                                        - false
                                      pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                      x-kubernetes-preserve-unknown-fields: true
                                  type: object
                                ephemeral:
                                  nullable: true
                                  properties:
                                    volumeClaimTemplate:
                                      nullable: true
                                      properties:
                                        metadata:
                                          nullable: true
                                          properties:
                                            annotations:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                            creationTimestamp:
                                              format: date-time
                                              nullable: true
                                              pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                                              type: string
                                            finalizers:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                            generateName:
                                              type: string
                                            labels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                            name:
                                              type: string
                                            namespace:
                                              type: string
                                          type: object
                                        spec:
                                          properties:
                                            accessModes:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            dataSource:
                                              nullable: true
                                              properties:
                                                apiGroup:
                                                  type: string
                                                kind:
                                                  type: string
                                                name:
                                                  type: string
                                              required:
                                              - kind
                                              - name
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            dataSourceRef:
                                              nullable: true
                                              properties:
                                                apiGroup:
                                                  type: string
                                                kind:
                                                  type: string
                                                name:
                                                  type: string
                                                namespace:
                                                  type: string
                                              required:
                                              - kind
                                              - name
                                              type: object
                                            resources:
                                              nullable: true
                                              properties:
                                                limits:
                                                  additionalProperties:
                                                    maxItems: 0
                                                    maxLength: 64
                                                    maxProperties: 0
                                                    minItems: 1
                                                    minProperties: 1
                                                    not:
                                                      enum:
                                                      - true
                                                      - false
                                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  nullable: true
                                                  type: object
                                                requests:
                                                  additionalProperties:
                                                    maxItems: 0
                                                    maxLength: 64
                                                    maxProperties: 0
                                                    minItems: 1
                                                    minProperties: 1
                                                    not:
                                                      enum:
                                                      - true
                                                      - false
                                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  nullable: true
                                                  type: object
                                              type: object
                                            selector:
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
                                            storageClassName:
                                              type: string
                                            volumeAttributesClassName:
                                              type: string
                                            volumeMode:
                                              type: string
                                            volumeName:
                                              type: string
                                          type: object
                                      required:
                                      - spec
                                      type: object
                                  type: object
                                fc:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    lun:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    readOnly:
                                      type: boolean
                                    targetWWNs:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    wwids:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                flexVolume:
                                  nullable: true
                                  properties:
                                    driver:
                                      type: string
                                    fsType:
                                      type: string
                                    options:
                                      additionalProperties:
                                        type: string
                                      nullable: true
                                      type: object
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                  required:
                                  - driver
                                  type: object
                                flocker:
                                  nullable: true
                                  properties:
                                    datasetName:
                                      type: string
                                    datasetUUID:
                                      type: string
                                  type: object
                                gcePersistentDisk:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    partition:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    pdName:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - pdName
                                  type: object
                                gitRepo:
                                  nullable: true
                                  properties:
                                    directory:
                                      type: string
                                    repository:
                                      type: string
                                    revision:
                                      type: string
                                  required:
                                  - repository
                                  type: object
                                glusterfs:
                                  nullable: true
                                  properties:
                                    endpoints:
                                      type: string
                                    path:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - endpoints
                                  - path
                                  type: object
                                hostPath:
                                  nullable: true
                                  properties:
                                    path:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - path
                                  type: object
                                image:
                                  nullable: true
                                  properties:
                                    pullPolicy:
                                      type: string
                                    reference:
                                      type: string
                                  type: object
                                iscsi:
                                  nullable: true
                                  properties:
                                    chapAuthDiscovery:
                                      type: boolean
                                    chapAuthSession:
                                      type: boolean
                                    fsType:
                                      type: string
                                    initiatorName:
                                      type: string
                                    iqn:
                                      type: string
                                    iscsiInterface:
                                      default: default
                                      type: string
                                    lun:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    portals:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    targetPortal:
                                      type: string
                                  required:
                                  - iqn
                                  - lun
                                  - targetPortal
                                  type: object
                                name:
                                  type: string
                                nfs:
                                  nullable: true
                                  properties:
                                    path:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    server:
                                      type: string
                                  required:
                                  - path
                                  - server
                                  type: object
                                persistentVolumeClaim:
                                  nullable: true
                                  properties:
                                    claimName:
                                      type: string
                                    readOnly:
                                      type: boolean
                                  required:
                                  - claimName
                                  type: object
                                photonPersistentDisk:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    pdID:
                                      type: string
                                  required:
                                  - pdID
                                  type: object
                                portworxVolume:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    volumeID:
                                      type: string
                                  required:
                                  - volumeID
                                  type: object
                                projected:
                                  nullable: true
                                  properties:
                                    defaultMode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    defaultUser:
                                      format: int64
                                      type: integer
                                    sources:
                                      items:
                                        properties:
                                          clusterTrustBundle:
                                            nullable: true
                                            properties:
                                              labelSelector:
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
                                              name:
                                                type: string
                                              optional:
                                                type: boolean
                                              path:
                                                type: string
                                              signerName:
                                                type: string
                                              user:
                                                format: int64
                                                type: integer
                                            required:
                                            - path
                                            type: object
                                          configMap:
                                            nullable: true
                                            properties:
                                              items:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    mode:
                                                      format: int32
                                                      maximum: 2147483647
                                                      minimum: -2147483648
                                                      type: integer
                                                    path:
                                                      type: string
                                                    user:
                                                      format: int64
                                                      type: integer
                                                  required:
                                                  - key
                                                  - path
                                                  type: object
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          downwardAPI:
                                            nullable: true
                                            properties:
                                              items:
                                                items:
                                                  properties:
                                                    fieldRef:
                                                      nullable: true
                                                      properties:
                                                        apiVersion:
                                                          type: string
                                                        fieldPath:
                                                          type: string
                                                      required:
                                                      - fieldPath
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    mode:
                                                      format: int32
                                                      maximum: 2147483647
                                                      minimum: -2147483648
                                                      type: integer
                                                    path:
                                                      type: string
                                                    resourceFieldRef:
                                                      nullable: true
                                                      properties:
                                                        containerName:
                                                          type: string
                                                        divisor:
                                                          maxItems: 0
                                                          maxLength: 64
                                                          maxProperties: 0
                                                          minItems: 1
                                                          minProperties: 1
                                                          not:
                                                            enum:
                                                            - true
                                                            - false
                                                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                                          x-kubernetes-preserve-unknown-fields: true
                                                        resource:
                                                          type: string
                                                      required:
                                                      - resource
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    user:
                                                      format: int64
                                                      type: integer
                                                  required:
                                                  - path
                                                  type: object
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            type: object
                                          podCertificate:
                                            nullable: true
                                            properties:
                                              certificateChainPath:
                                                type: string
                                              credentialBundlePath:
                                                type: string
                                              keyPath:
                                                type: string
                                              keyType:
                                                type: string
                                              maxExpirationSeconds:
                                                format: int32
                                                maximum: 2147483647
                                                minimum: -2147483648
                                                type: integer
                                              signerName:
                                                type: string
                                              user:
                                                format: int64
                                                type: integer
                                              userAnnotations:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            required:
                                            - keyType
                                            - signerName
                                            type: object
                                          secret:
                                            nullable: true
                                            properties:
                                              items:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    mode:
                                                      format: int32
                                                      maximum: 2147483647
                                                      minimum: -2147483648
                                                      type: integer
                                                    path:
                                                      type: string
                                                    user:
                                                      format: int64
                                                      type: integer
                                                  required:
                                                  - key
                                                  - path
                                                  type: object
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                              name:
                                                default: ""
                                                type: string
                                              optional:
                                                type: boolean
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          serviceAccountToken:
                                            nullable: true
                                            properties:
                                              audience:
                                                type: string
                                              expirationSeconds:
                                                format: int64
                                                type: integer
                                              path:
                                                type: string
                                              user:
                                                format: int64
                                                type: integer
                                            required:
                                            - path
                                            type: object
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                quobyte:
                                  nullable: true
                                  properties:
                                    group:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    registry:
                                      type: string
                                    tenant:
                                      type: string
                                    user:
                                      type: string
                                    volume:
                                      type: string
                                  required:
                                  - registry
                                  - volume
                                  type: object
                                rbd:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    image:
                                      type: string
                                    keyring:
                                      default: /etc/ceph/keyring
                                      type: string
                                    monitors:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    pool:
                                      default: rbd
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    user:
                                      default: admin
                                      type: string
                                  required:
                                  - image
                                  - monitors
                                  type: object
                                scaleIO:
                                  nullable: true
                                  properties:
                                    fsType:
                                      default: xfs
                                      type: string
                                    gateway:
                                      type: string
                                    protectionDomain:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    sslEnabled:
                                      type: boolean
                                    storageMode:
                                      default: ThinProvisioned
                                      type: string
                                    storagePool:
                                      type: string
                                    system:
                                      type: string
                                    volumeName:
                                      type: string
                                  required:
                                  - gateway
                                  - secretRef
                                  - system
                                  type: object
                                secret:
                                  nullable: true
                                  properties:
                                    defaultMode:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    defaultUser:
                                      format: int64
                                      type: integer
                                    items:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          mode:
                                            format: int32
                                            maximum: 2147483647
                                            minimum: -2147483648
                                            type: integer
                                          path:
                                            type: string
                                          user:
                                            format: int64
                                            type: integer
                                        required:
                                        - key
                                        - path
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    optional:
                                      type: boolean
                                    secretName:
                                      type: string
                                  type: object
                                storageos:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    readOnly:
                                      type: boolean
                                    secretRef:
                                      nullable: true
                                      properties:
                                        name:
                                          default: ""
                                          type: string
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    volumeName:
                                      type: string
                                    volumeNamespace:
                                      type: string
                                  type: object
                                vsphereVolume:
                                  nullable: true
                                  properties:
                                    fsType:
                                      type: string
                                    storagePolicyID:
                                      type: string
                                    storagePolicyName:
                                      type: string
                                    volumePath:
                                      type: string
                                  required:
                                  - volumePath
                                  type: object
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                        required:
                        - containers
                        type: object
                    type: object
                type: object
              deploymentMetadata:
                description: |-
                  DeploymentMetadata holds the name, labels and annotations of the Deployment itself,
                  not of its pods. The name cannot change.
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the child. The Atom's own
                      are not inherited.
                    nullable: true
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to those inherited from the Atom,
                      and win over them.
                    nullable: true
                    type: object
                  name:
                    description: |-
                      Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                      That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                    type: string
                type: object
              disruptionBudget:
                description: DisruptionBudget limits how many pods a drain may evict
                  at once. Empty, it allows one.
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the child. The Atom's own
                      are not inherited.
                    nullable: true
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to those inherited from the Atom,
                      and win over them.
                    nullable: true
                    type: object
                  maxUnavailable:
                    anyOf:
                    - type: integer
                    - type: string
                    description: MaxUnavailable is how many pods, or what percentage,
                      an eviction may leave unavailable.
                    maximum: 2147483647
                    minimum: -2147483648
                    x-kubernetes-int-or-string: true
                  minAvailable:
                    anyOf:
                    - type: integer
                    - type: string
                    description: MinAvailable is how many pods, or what percentage,
                      an eviction must leave available.
                    maximum: 2147483647
                    minimum: -2147483648
                    x-kubernetes-int-or-string: true
                  name:
                    description: |-
                      Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                      That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                    type: string
                  unhealthyPodEvictionPolicy:
                    description: UnhealthyPodEvictionPolicy is IfHealthyBudget, the
                      default, or AlwaysAllow.
                    type: string
                type: object
              extraServices:
                description: ExtraServices are up to 16 further Services for the same
                  pods.
                items:
                  description: ExtraService is a further Service for the app's pods.
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations are set on the child. The Atom's own
                        are not inherited.
                      nullable: true
                      type: object
                    exactName:
                      description: ExactName gives the Service just that name.
                      type: boolean
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are added to those inherited from the Atom,
                        and win over them.
                      nullable: true
                      type: object
                    name:
                      description: |-
                        Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                        That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                      type: string
                    noSelector:
                      description: NoSelector leaves the Service without one, for
                        endpoints that something else keeps.
                      type: boolean
                    spec:
                      description: Spec is any Service's spec. A missing selector
                        comes from the workload's, unless noSelector is set.
                      properties:
                        allocateLoadBalancerNodePorts:
                          type: boolean
                        clusterIP:
                          type: string
                        clusterIPs:
                          items:
                            type: string
                          nullable: true
                          type: array
                          x-kubernetes-list-type: atomic
                        externalIPs:
                          items:
                            type: string
                          nullable: true
                          type: array
                          x-kubernetes-list-type: atomic
                        externalName:
                          type: string
                        externalTrafficPolicy:
                          type: string
                        healthCheckNodePort:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        internalTrafficPolicy:
                          type: string
                        ipFamilies:
                          items:
                            type: string
                          nullable: true
                          type: array
                          x-kubernetes-list-type: atomic
                        ipFamilyPolicy:
                          type: string
                        loadBalancerClass:
                          type: string
                        loadBalancerIP:
                          type: string
                        loadBalancerSourceRanges:
                          items:
                            type: string
                          nullable: true
                          type: array
                          x-kubernetes-list-type: atomic
                        ports:
                          items:
                            properties:
                              appProtocol:
                                type: string
                              name:
                                type: string
                              nodePort:
                                format: int32
                                maximum: 2147483647
                                minimum: -2147483648
                                type: integer
                              port:
                                format: int32
                                maximum: 2147483647
                                minimum: -2147483648
                                type: integer
                              protocol:
                                default: TCP
                                type: string
                              targetPort:
                                anyOf:
                                - type: integer
                                - type: string
                                maximum: 2147483647
                                minimum: -2147483648
                                x-kubernetes-int-or-string: true
                            required:
                            - port
                            type: object
                          nullable: true
                          type: array
                          x-kubernetes-list-map-keys:
                          - port
                          - protocol
                          x-kubernetes-list-type: map
                        publishNotReadyAddresses:
                          type: boolean
                        selector:
                          additionalProperties:
                            type: string
                          nullable: true
                          type: object
                          x-kubernetes-map-type: atomic
                        sessionAffinity:
                          type: string
                        sessionAffinityConfig:
                          nullable: true
                          properties:
                            clientIP:
                              nullable: true
                              properties:
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                              type: object
                          type: object
                        trafficDistribution:
                          type: string
                        type:
                          type: string
                      type: object
                  required:
                  - name
                  - spec
                  type: object
                nullable: true
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              headlessService:
                description: |-
                  HeadlessService makes the Service that gives a StatefulSet's pods their DNS names.
                  It is named statefulSet.serviceName or, without that, after the Atom with "-headless".
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the child. The Atom's own
                      are not inherited.
                    nullable: true
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to those inherited from the Atom,
                      and win over them.
                    nullable: true
                    type: object
                  name:
                    description: |-
                      Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                      That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                    type: string
                  publishNotReadyAddresses:
                    description: PublishNotReadyAddresses gives pods their DNS names
                      before they are ready, so that peers can find each other.
                    type: boolean
                type: object
              httpRoutes:
                description: HTTPRoutes are the same for the Gateway API. Setting
                  one needs the right to create HTTPRoutes.
                items:
                  description: HTTPRoute describes an HTTPRoute in full.
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations are set on the child. The Atom's own
                        are not inherited.
                      nullable: true
                      type: object
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are added to those inherited from the Atom,
                        and win over them.
                      nullable: true
                      type: object
                    name:
                      description: |-
                        Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                        That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                      type: string
                    spec:
                      description: Spec is any HTTPRoute's spec whose backends are
                        the Atom's Services; see `kubectl explain httproute.spec`.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  required:
                  - spec
                  - name
                  type: object
                nullable: true
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              ingresses:
                description: Ingresses are up to 16 routes that need more than route
                  can say. Setting one needs the right to create Ingresses.
                items:
                  description: Ingress describes an Ingress in full.
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations are set on the child. The Atom's own
                        are not inherited.
                      nullable: true
                      type: object
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are added to those inherited from the Atom,
                        and win over them.
                      nullable: true
                      type: object
                    name:
                      description: |-
                        Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                        That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                      type: string
                    spec:
                      description: Spec is any Ingress's spec whose backends are the
                        Atom's Services; see `kubectl explain ingress.spec`.
                      properties:
                        defaultBackend:
                          nullable: true
                          properties:
                            resource:
                              nullable: true
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                              required:
                              - kind
                              - name
                              type: object
                              x-kubernetes-map-type: atomic
                            service:
                              nullable: true
                              properties:
                                name:
                                  type: string
                                port:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                    number:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  type: object
                                  x-kubernetes-map-type: atomic
                              required:
                              - name
                              type: object
                          type: object
                        ingressClassName:
                          type: string
                        rules:
                          items:
                            properties:
                              host:
                                type: string
                              http:
                                nullable: true
                                properties:
                                  paths:
                                    items:
                                      properties:
                                        backend:
                                          properties:
                                            resource:
                                              nullable: true
                                              properties:
                                                apiGroup:
                                                  type: string
                                                kind:
                                                  type: string
                                                name:
                                                  type: string
                                              required:
                                              - kind
                                              - name
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            service:
                                              nullable: true
                                              properties:
                                                name:
                                                  type: string
                                                port:
                                                  nullable: true
                                                  properties:
                                                    name:
                                                      type: string
                                                    number:
                                                      format: int32
                                                      maximum: 2147483647
                                                      minimum: -2147483648
                                                      type: integer
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                              required:
                                              - name
                                              type: object
                                          type: object
                                        path:
                                          type: string
                                        pathType:
                                          type: string
                                      required:
                                      - backend
                                      - pathType
                                      type: object
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - paths
                                type: object
                            type: object
                          nullable: true
                          type: array
                          x-kubernetes-list-type: atomic
                        tls:
                          items:
                            properties:
                              hosts:
                                items:
                                  type: string
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              secretName:
                                type: string
                            type: object
                          nullable: true
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                  required:
                  - spec
                  - name
                  type: object
                nullable: true
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              monitor:
                description: Monitor has Prometheus scrape the pods, through a PodMonitor.
                  Setting it needs the right to create that kind.
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the child. The Atom's own
                      are not inherited.
                    nullable: true
                    type: object
                  interval:
                    description: Interval is how often to scrape, such as 30s. The
                      default is Prometheus's own.
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to those inherited from the Atom,
                      and win over them.
                    nullable: true
                    type: object
                  name:
                    description: |-
                      Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                      That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                    type: string
                  path:
                    description: Path is where the metrics are. The default is /metrics.
                    type: string
                  port:
                    anyOf:
                    - type: integer
                    - type: string
                    description: Port is the name or number of a port that a container
                      declares.
                    maximum: 2147483647
                    minimum: -2147483648
                    x-kubernetes-int-or-string: true
                  scrapeTimeout:
                    description: ScrapeTimeout is how long a scrape may take.
                    type: string
                required:
                - port
                type: object
              reloadOnChange:
                description: ReloadOnChange rolls the pods when the content of a ConfigMap
                  or Secret that they use changes.
                type: boolean
              rollout:
                description: 'Rollout has each new revision prove itself: in a Job
                  that runs before it, and as a canary.'
                nullable: true
                properties:
                  before:
                    description: Before runs once for each revision, in its template
                      and config. No pod of the revision starts until it has succeeded.
                    nullable: true
                    properties:
                      activeDeadlineSeconds:
                        description: ActiveDeadlineSeconds is how long the Job may
                          take. The default is the workload's progressDeadlineSeconds.
                        format: int64
                        type: integer
                      args:
                        description: Args replace the container's arguments. Without
                          a command, they go to the one that it has.
                        items:
                          type: string
                        nullable: true
                        type: array
                        x-kubernetes-list-type: atomic
                      command:
                        description: Command replaces the container's command, and
                          its arguments too.
                        items:
                          type: string
                        nullable: true
                        type: array
                        x-kubernetes-list-type: atomic
                      container:
                        description: Container names the one to run. The default is
                          the one that `kubectl exec` would pick.
                        type: string
                      podAnnotations:
                        additionalProperties:
                          type: string
                        description: PodAnnotations are added to those of the app's
                          template, and win over them.
                        nullable: true
                        type: object
                      podLabels:
                        additionalProperties:
                          type: string
                        description: PodLabels are set on the Job's pod, which has
                          none of the app's. No Service or budget of the Atom's may
                          select them.
                        nullable: true
                        type: object
                    type: object
                  canary:
                    description: Canary runs each new revision in a second Deployment,
                      and gives that a share of the requests step by step.
                    nullable: true
                    properties:
                      check:
                        description: Check must succeed at each step. It finds the
                          canary's host and port in the variable CANARY_ADDRESS.
                        nullable: true
                        properties:
                          activeDeadlineSeconds:
                            description: ActiveDeadlineSeconds is how long the Job
                              may take. The default is the workload's progressDeadlineSeconds.
                            format: int64
                            type: integer
                          args:
                            description: Args replace the container's arguments. Without
                              a command, they go to the one that it has.
                            items:
                              type: string
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          command:
                            description: Command replaces the container's command,
                              and its arguments too.
                            items:
                              type: string
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          container:
                            description: Container names the one to run. The default
                              is the one that `kubectl exec` would pick.
                            type: string
                          podAnnotations:
                            additionalProperties:
                              type: string
                            description: PodAnnotations are added to those of the
                              app's template, and win over them.
                            nullable: true
                            type: object
                          podLabels:
                            additionalProperties:
                              type: string
                            description: PodLabels are set on the Job's pod, which
                              has none of the app's. No Service or budget of the Atom's
                              may select them.
                            nullable: true
                            type: object
                        type: object
                      scaleDownDelaySeconds:
                        description: |-
                          ScaleDownDelaySeconds is how long the canary's pods stay once the gateway has taken up a route
                          that no longer leads to them. The default is 15.
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                      steps:
                        description: Steps are up to 20 shares of the requests, taken
                          in order. The default is one of weight 10 that waits to
                          be promoted.
                        items:
                          description: CanaryStep is one share of the requests.
                          properties:
                            pause:
                              description: Pause is how long the step lasts at the
                                least, such as 30s or 5m. Without it, the step waits
                                to be promoted.
                              type: string
                            weight:
                              description: 'Weight is a percentage: of the requests
                                through an HTTPRoute or, without one, of the pods
                                behind the Services.'
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                          required:
                          - weight
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                type: object
              route:
                description: |-
                  Route leads HTTP requests to one of the Atom's Services through an Ingress or an HTTPRoute.
                  Setting it needs the right to create that kind.
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the Ingress or HTTPRoute.
                    nullable: true
                    type: object
                  gateway:
                    description: Gateway makes the route an HTTPRoute on that Gateway
                      instead of an Ingress.
                    nullable: true
                    properties:
                      name:
                        description: Name is the Gateway's name.
                        type: string
                      namespace:
                        description: Namespace is the Gateway's namespace. The default
                          is the Atom's.
                        type: string
                      sectionName:
                        description: SectionName picks one of its listeners. The default
                          is all that admit the route.
                        type: string
                    required:
                    - name
                    type: object
                  hosts:
                    description: Hosts are the names to answer for. None means any.
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  ingressClassName:
                    description: IngressClassName picks the Ingress's controller.
                      The default is the cluster's.
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are set on the Ingress or HTTPRoute, beside
                      those inherited from the Atom.
                    nullable: true
                    type: object
                  name:
                    description: Name is that of the Ingress or HTTPRoute. The default
                      is the Atom's.
                    type: string
                  path:
                    description: Path is the prefix to answer for. The default is
                      "/".
                    type: string
                  port:
                    anyOf:
                    - type: integer
                    - type: string
                    description: Port is the name or number of one of the Service's
                      ports. The default is its first.
                    maximum: 2147483647
                    minimum: -2147483648
                    x-kubernetes-int-or-string: true
                  service:
                    description: Service is the whole name of one of the Atom's Services.
                      The default is spec.service.
                    type: string
                  tlsSecretName:
                    description: TLSSecretName names the Secret with an Ingress's
                      certificate. A Gateway has its own.
                    type: string
                type: object
              service:
                description: |-
                  Service is any Service's spec; see `kubectl explain service.spec`. A missing
                  selector comes from the workload's. Removing this field deletes the Service.
                nullable: true
                properties:
                  allocateLoadBalancerNodePorts:
                    type: boolean
                  clusterIP:
                    type: string
                  clusterIPs:
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  externalIPs:
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  externalName:
                    type: string
                  externalTrafficPolicy:
                    type: string
                  healthCheckNodePort:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  internalTrafficPolicy:
                    type: string
                  ipFamilies:
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  ipFamilyPolicy:
                    type: string
                  loadBalancerClass:
                    type: string
                  loadBalancerIP:
                    type: string
                  loadBalancerSourceRanges:
                    items:
                      type: string
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  ports:
                    items:
                      properties:
                        appProtocol:
                          type: string
                        name:
                          type: string
                        nodePort:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        port:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        protocol:
                          default: TCP
                          type: string
                        targetPort:
                          anyOf:
                          - type: integer
                          - type: string
                          maximum: 2147483647
                          minimum: -2147483648
                          x-kubernetes-int-or-string: true
                      required:
                      - port
                      type: object
                    nullable: true
                    type: array
                    x-kubernetes-list-map-keys:
                    - port
                    - protocol
                    x-kubernetes-list-type: map
                  publishNotReadyAddresses:
                    type: boolean
                  selector:
                    additionalProperties:
                      type: string
                    nullable: true
                    type: object
                    x-kubernetes-map-type: atomic
                  sessionAffinity:
                    type: string
                  sessionAffinityConfig:
                    nullable: true
                    properties:
                      clientIP:
                        nullable: true
                        properties:
                          timeoutSeconds:
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                        type: object
                    type: object
                  trafficDistribution:
                    type: string
                  type:
                    type: string
                type: object
              serviceAccount:
                description: |-
                  ServiceAccount makes an account, under which the pods run unless their template names
                  another. Setting it needs the right to create ServiceAccounts.
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the child. The Atom's own
                      are not inherited.
                    nullable: true
                    type: object
                  automountServiceAccountToken:
                    description: AutomountServiceAccountToken, if false, keeps the
                      account's token out of pods that do not ask for it.
                    type: boolean
                  imagePullSecrets:
                    description: ImagePullSecrets are given to pods that name none.
                    items:
                      properties:
                        name:
                          default: ""
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to those inherited from the Atom,
                      and win over them.
                    nullable: true
                    type: object
                  name:
                    description: |-
                      Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                      That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                    type: string
                  secrets:
                    description: Secrets are as in `kubectl explain serviceaccount.secrets`.
                    items:
                      properties:
                        apiVersion:
                          type: string
                        fieldPath:
                          type: string
                        kind:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                        resourceVersion:
                          type: string
                        uid:
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    nullable: true
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              serviceMetadata:
                description: |-
                  ServiceMetadata holds the name, labels and annotations of the Service, such as a
                  load balancer's settings.
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the child. The Atom's own
                      are not inherited.
                    nullable: true
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to those inherited from the Atom,
                      and win over them.
                    nullable: true
                    type: object
                  name:
                    description: |-
                      Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                      That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                    type: string
                type: object
              statefulSet:
                description: |-
                  StatefulSet, in place of deployment, is any StatefulSet's spec; see `kubectl explain
                  statefulset.spec`. Its labels, selector and replicas are treated as a Deployment's are.
                  It also takes progressDeadlineSeconds, whose default is 600.
                nullable: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              statefulSetMetadata:
                description: StatefulSetMetadata is the same for the StatefulSet.
                nullable: true
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are set on the child. The Atom's own
                      are not inherited.
                    nullable: true
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to those inherited from the Atom,
                      and win over them.
                    nullable: true
                    type: object
                  name:
                    description: |-
                      Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                      That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                    type: string
                type: object
              upgradeable:
                description: |-
                  Upgradeable has the operator guard the app's upgrades. When a rollout passes its
                  progress deadline, it puts back the last pod template that was fully available.
                type: boolean
              volumeClaims:
                description: |-
                  VolumeClaims are up to 32 PersistentVolumeClaims. The operator never deletes one,
                  and they outlive the Atom whatever its deletion policy.
                items:
                  description: VolumeClaim describes a PersistentVolumeClaim.
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations are set on the child. The Atom's own
                        are not inherited.
                      nullable: true
                      type: object
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are added to those inherited from the Atom,
                        and win over them.
                      nullable: true
                      type: object
                    name:
                      description: |-
                        Name is the child's name. In a list it is required, and elsewhere the default is the Atom's.
                        That of an extra Service follows the Atom's name and a hyphen, unless exactName is set.
                      type: string
                    spec:
                      description: Spec is any claim's spec; see `kubectl explain
                        pvc.spec`. The storage that it requests can grow, and nothing
                        else can change.
                      properties:
                        accessModes:
                          items:
                            type: string
                          nullable: true
                          type: array
                          x-kubernetes-list-type: atomic
                        dataSource:
                          nullable: true
                          properties:
                            apiGroup:
                              type: string
                            kind:
                              type: string
                            name:
                              type: string
                          required:
                          - kind
                          - name
                          type: object
                          x-kubernetes-map-type: atomic
                        dataSourceRef:
                          nullable: true
                          properties:
                            apiGroup:
                              type: string
                            kind:
                              type: string
                            name:
                              type: string
                            namespace:
                              type: string
                          required:
                          - kind
                          - name
                          type: object
                        resources:
                          nullable: true
                          properties:
                            limits:
                              additionalProperties:
                                maxItems: 0
                                maxLength: 64
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                  - true
                                  - false
                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              type: object
                            requests:
                              additionalProperties:
                                maxItems: 0
                                maxLength: 64
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                  - true
                                  - false
                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                                x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              type: object
                          type: object
                        selector:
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
                        storageClassName:
                          type: string
                        volumeAttributesClassName:
                          type: string
                        volumeMode:
                          type: string
                        volumeName:
                          type: string
                      type: object
                  required:
                  - spec
                  - name
                  type: object
                nullable: true
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what is running and, when that is not what the
              spec asks for, why.
            properties:
              children:
                description: Children are the objects that the operator has written
                  for this Atom.
                items:
                  description: |-
                    ChildStatus records the operator's last write to a child, so that it can tell
                    without writing again whether the child is still as it should be.
                  properties:
                    appliedDigest:
                      description: AppliedDigest is an opaque digest of what was written.
                      type: string
                    generation:
                      description: Generation is the child's generation after the
                        write.
                      format: int64
                      type: integer
                    kind:
                      description: Kind is the child's kind.
                      type: string
                    name:
                      description: Name is the child's name.
                      type: string
                    ownedDigest:
                      description: |-
                        OwnedDigest is an opaque digest of the fields that the operator owned
                        afterwards. An edit by anyone else to one of them changes it.
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              conditions:
                description: |-
                  Conditions are Ready, Reconciling and Stalled, and Paused while it applies.
                  Ready is true only when the observed generation has fully rolled out.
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
              cronJobs:
                description: CronJobs has the last result of each CronJob. None of
                  them bears on Ready.
                items:
                  description: CronJobStatus is the state of one CronJob.
                  properties:
                    lastResult:
                      description: 'LastResult is that of the latest run: Running,
                        Succeeded or Failed. It is absent before the first.'
                      type: string
                    lastRunTime:
                      description: LastRunTime is when that run was due or, if it
                        was started by hand, made.
                      format: date-time
                      pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                      type: string
                    lastSuccessfulTime:
                      description: LastSuccessfulTime is when a run last succeeded.
                      format: date-time
                      pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                      type: string
                    name:
                      description: Name is the CronJob's name.
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              network:
                description: Network is the Service's status.
                properties:
                  conditions:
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
                  loadBalancer:
                    properties:
                      ingress:
                        items:
                          properties:
                            hostname:
                              type: string
                            ip:
                              type: string
                            ipMode:
                              type: string
                            ports:
                              items:
                                properties:
                                  error:
                                    maxLength: 316
                                    pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                                    type: string
                                  port:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    type: integer
                                  protocol:
                                    type: string
                                required:
                                - error
                                - port
                                - protocol
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                type: object
              observedGeneration:
                description: |-
                  ObservedGeneration is the generation of the spec that this status describes.
                  It is -1 until the operator has seen the Atom.
                format: int64
                type: integer
              rollback:
                description: Rollback is present while an earlier pod template runs
                  in place of the spec's.
                properties:
                  attempt:
                    description: |-
                      Attempt is opaque. It lets the rollback hold until the template changes or
                      the annotation apps.atom/retry gets a new value.
                    type: string
                  cause:
                    description: Cause is why it failed.
                    type: string
                  changedConfig:
                    description: ChangedConfig lists the ConfigMaps and Secrets whose
                      change the failed rollout was for.
                    type: string
                  configRestored:
                    description: ConfigRestored is true if all of those are in spec.configMaps,
                      and so have gone back too.
                    type: boolean
                  failedImage:
                    description: FailedImage lists the images of the template that
                      failed.
                    type: string
                  failedRevision:
                    description: FailedRevision is the rollout's number in `kubectl
                      rollout history` or, for a StatefulSet, the name of its revision.
                    type: string
                  runningImage:
                    description: RunningImage lists the images of the template that
                      was put back.
                    type: string
                type: object
              rollout:
                description: Rollout is present while a revision is on its way through
                  spec.rollout, or has failed there.
                properties:
                  job:
                    description: Job is the one that runs, or that has failed.
                    type: string
                  phase:
                    description: Phase is Before, Canary, Promoting or Failed.
                    type: string
                  retry:
                    description: Retry is opaque. It lets a failure hold until the
                      annotation apps.atom/retry gets a new value.
                    type: string
                  revision:
                    description: Revision is an opaque digest of the pod template
                      and its config.
                    type: string
                  step:
                    description: Step is the canary's present step, counted from 1.
                      It is absent if there has been no canary.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  stepID:
                    description: |-
                      StepID names this step of this try at the revision. It is present in the phase Canary, and is the
                      value to give the annotations apps.atom/promote and apps.atom/abort.
                    type: string
                  steps:
                    description: Steps is the number of the canary's steps.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  weight:
                    description: Weight is the percentage of the requests, or of the
                      ready pods, that the canary really has.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                type: object
              selector:
                description: |-
                  Selector matches the app's pods, in the form that autoscalers and
                  `kubectl get pods -l` take.
                type: string
              summary:
                description: |-
                  Summary holds the columns of `kubectl get`. It is for people: programs
                  should read the other fields.
                properties:
                  image:
                    description: Image lists the containers' images, shortened to
                      fit the column.
                    type: string
                  ports:
                    description: Ports lists the Service's ports, such as "80:30080/TCP".
                    type: string
                  ready:
                    description: Ready is the number of ready pods over the number
                      wanted, such as "2/3".
                    type: string
                  service:
                    description: Service is the Service's type.
                    type: string
                  status:
                    description: Status is Ready, or the reason why not.
                    type: string
                type: object
              url:
                description: URL is where spec.route, or else the first of the other
                  routes, answers.
                type: string
              volumeClaims:
                description: VolumeClaims says of each claim whether it is bound.
                items:
                  description: VolumeClaimStatus is the state of one claim.
                  properties:
                    message:
                      description: Message says why it is not bound.
                      type: string
                    name:
                      description: Name is the claim's name.
                      type: string
                    phase:
                      description: Phase is Pending, Bound or Lost.
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              workflow:
                description: Workflow is the Deployment's status.
                properties:
                  availableReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  collisionCount:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  conditions:
                    items:
                      properties:
                        lastTransitionTime:
                          format: date-time
                          pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                          type: string
                        lastUpdateTime:
                          format: date-time
                          pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)$
                          type: string
                        message:
                          type: string
                        reason:
                          type: string
                        status:
                          type: string
                        type:
                          type: string
                      required:
                      - type
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - type
                    x-kubernetes-list-type: map
                  observedGeneration:
                    format: int64
                    type: integer
                  readyReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  replicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  terminatingReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  unavailableReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                  updatedReplicas:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.deployment.replicas
        statusReplicasPath: .status.workflow.replicas
      status: {}
