apiVersion: scorecard.operatorframework.io/v1alpha3
kind: Configuration
metadata:
  name: config
stages:
- parallel: true
  tests:
  - entrypoint:
    - scorecard-test
    - basic-check-spec
    image: quay.io/operator-framework/scorecard-test:v1.42.0
    labels:
      suite: basic
      test: basic-check-spec-test
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - scorecard-test
    - olm-bundle-validation
    image: quay.io/operator-framework/scorecard-test:v1.42.0
    labels:
      suite: olm
      test: olm-bundle-validation-test
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - scorecard-test
    - olm-crds-have-validation
    image: quay.io/operator-framework/scorecard-test:v1.42.0
    labels:
      suite: olm
      test: olm-crds-have-validation-test
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - scorecard-test
    - olm-crds-have-resources
    image: quay.io/operator-framework/scorecard-test:v1.42.0
    labels:
      suite: olm
      test: olm-crds-have-resources-test
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - scorecard-test
    - olm-spec-descriptors
    image: quay.io/operator-framework/scorecard-test:v1.42.0
    labels:
      suite: olm
      test: olm-spec-descriptors-test
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - scorecard-test
    - olm-status-descriptors
    image: quay.io/operator-framework/scorecard-test:v1.42.0
    labels:
      suite: olm
      test: olm-status-descriptors-test
    storage:
      spec:
        mountPath: {}
- parallel: true
  tests:
  - entrypoint:
    - /scorecard
    - atom-becomes-ready
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: atom-becomes-ready
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - whole-app-runs
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: whole-app-runs
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - failed-before-holds-release
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: failed-before-holds-release
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - canary-awaits-promotion
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: canary-awaits-promotion
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - conversion-loses-nothing
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: conversion-loses-nothing
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - replica-limit-holds
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: replica-limit-holds
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - nodes-have-noderequests
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: nodes-have-noderequests
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - rule-labels-and-unlabels
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: rule-labels-and-unlabels
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - cluster-rule-wins
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: live
      test: cluster-rule-wins
    storage:
      spec:
        mountPath: {}
  - entrypoint:
    - /scorecard
    - atoms-are-stored-as-v2
    image: example.com/atom-operator-scorecard:v0.3.0
    labels:
      suite: storage
      test: atoms-are-stored-as-v2
    storage:
      spec:
        mountPath: {}
storage:
  spec:
    mountPath: {}
