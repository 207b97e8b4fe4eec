apiVersion: scorecard.operatorframework.io/v1alpha3
kind: Configuration
metadata:
  name: config
stages:
  - parallel: true
    tests:
      - image: quay.io/operator-framework/scorecard-test:v1.42.0
        entrypoint: [scorecard-test, basic-check-spec]
        labels: {suite: basic, test: basic-check-spec-test}
      - image: quay.io/operator-framework/scorecard-test:v1.42.0
        entrypoint: [scorecard-test, olm-bundle-validation]
        labels: {suite: olm, test: olm-bundle-validation-test}
      - image: quay.io/operator-framework/scorecard-test:v1.42.0
        entrypoint: [scorecard-test, olm-crds-have-validation]
        labels: {suite: olm, test: olm-crds-have-validation-test}
      - image: quay.io/operator-framework/scorecard-test:v1.42.0
        entrypoint: [scorecard-test, olm-crds-have-resources]
        labels: {suite: olm, test: olm-crds-have-resources-test}
      - image: quay.io/operator-framework/scorecard-test:v1.42.0
        entrypoint: [scorecard-test, olm-spec-descriptors]
        labels: {suite: olm, test: olm-spec-descriptors-test}
      - image: quay.io/operator-framework/scorecard-test:v1.42.0
        entrypoint: [scorecard-test, olm-status-descriptors]
        labels: {suite: olm, test: olm-status-descriptors-test}
  - parallel: true
    tests:
      - image: scorecard:latest
        entrypoint: [/scorecard, atom-becomes-ready]
        labels: {suite: live, test: atom-becomes-ready}
      - image: scorecard:latest
        entrypoint: [/scorecard, whole-app-runs]
        labels: {suite: live, test: whole-app-runs}
      - image: scorecard:latest
        entrypoint: [/scorecard, failed-before-holds-release]
        labels: {suite: live, test: failed-before-holds-release}
      - image: scorecard:latest
        entrypoint: [/scorecard, canary-awaits-promotion]
        labels: {suite: live, test: canary-awaits-promotion}
      - image: scorecard:latest
        entrypoint: [/scorecard, conversion-loses-nothing]
        labels: {suite: live, test: conversion-loses-nothing}
      - image: scorecard:latest
        entrypoint: [/scorecard, replica-limit-holds]
        labels: {suite: live, test: replica-limit-holds}
      - image: scorecard:latest
        entrypoint: [/scorecard, nodes-have-noderequests]
        labels: {suite: live, test: nodes-have-noderequests}
      - image: scorecard:latest
        entrypoint: [/scorecard, rule-labels-and-unlabels]
        labels: {suite: live, test: rule-labels-and-unlabels}
      - image: scorecard:latest
        entrypoint: [/scorecard, cluster-rule-wins]
        labels: {suite: live, test: cluster-rule-wins}
      - image: scorecard:latest
        entrypoint: [/scorecard, atoms-are-stored-as-v2]
        labels: {suite: storage, test: atoms-are-stored-as-v2}
