---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: mutating-webhook-configuration
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /keep-conversion
  failurePolicy: Ignore
  name: conversion.apps.atom
  rules:
  - apiGroups:
    - apiextensions.k8s.io
    apiVersions:
    - v1
    operations:
    - UPDATE
    resources:
    - customresourcedefinitions
  sideEffects: None
  timeoutSeconds: 5
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /default-apps-atom-atom
  failurePolicy: Ignore
  matchPolicy: Exact
  name: default.apps.atom
  rules:
  - apiGroups:
    - apps.atom
    apiVersions:
    - v2
    operations:
    - CREATE
    resources:
    - atoms
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /mutate-apps-atom-atom
  failurePolicy: Fail
  matchPolicy: Exact
  name: matom.kb.io
  rules:
  - apiGroups:
    - apps.atom
    apiVersions:
    - v1
    - v2
    operations:
    - UPDATE
    resources:
    - atoms
  sideEffects: None
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: validating-webhook-configuration
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-apps-atom-atom
  failurePolicy: Fail
  name: vatom.kb.io
  rules:
  - apiGroups:
    - apps.atom
    apiVersions:
    - v1
    - v2
    operations:
    - CREATE
    - UPDATE
    resources:
    - atoms
    - atoms/scale
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-custom-k8s-io-clusterpodlabeler
  failurePolicy: Fail
  name: vclusterpodlabeler.kb.io
  rules:
  - apiGroups:
    - custom.k8s.io
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - clusterpodlabelers
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-custom-k8s-io-podlabeler
  failurePolicy: Fail
  name: vpodlabeler.kb.io
  rules:
  - apiGroups:
    - custom.k8s.io
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - podlabelers
  sideEffects: None
