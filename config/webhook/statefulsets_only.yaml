apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: mutating-webhook-configuration
webhooks:
  - name: default.apps.atom
    matchConditions:
      - name: has-statefulset
        expression: has(object.spec) && has(object.spec.statefulSet)
