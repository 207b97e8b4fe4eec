# A stand-in for the Prometheus Operator's CRD, with the fields that an Atom sets.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: podmonitors.monitoring.coreos.com
spec:
  group: monitoring.coreos.com
  names: {kind: PodMonitor, plural: podmonitors}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                namespaceSelector: {type: object}
                selector: {type: object, x-kubernetes-map-type: atomic, x-kubernetes-preserve-unknown-fields: true}
                podMetricsEndpoints:
                  type: array
                  items:
                    type: object
                    properties:
                      port: {type: string}
                      portNumber: {type: integer}
                      path: {type: string}
                      interval: {type: string, pattern: '^[0-9]+[smh]$'}
                      scrapeTimeout: {type: string}
