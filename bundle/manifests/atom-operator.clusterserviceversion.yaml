apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  annotations:
    alm-examples: |-
      [
        {
          "apiVersion": "apps.atom/v1",
          "kind": "Atom",
          "metadata": {
            "name": "hello"
          },
          "spec": {
            "deployment": {
              "replicas": 1,
              "template": {
                "spec": {
                  "containers": [
                    {
                      "image": "docker.io/nginxinc/nginx-unprivileged:1.27",
                      "name": "nginx",
                      "ports": [
                        {
                          "containerPort": 8080,
                          "name": "http"
                        }
                      ],
                      "securityContext": {
                        "allowPrivilegeEscalation": false,
                        "capabilities": {
                          "drop": [
                            "ALL"
                          ]
                        }
                      }
                    }
                  ],
                  "securityContext": {
                    "runAsNonRoot": true,
                    "seccompProfile": {
                      "type": "RuntimeDefault"
                    }
                  }
                }
              }
            },
            "service": {
              "ports": [
                {
                  "port": 80,
                  "targetPort": "http"
                }
              ]
            }
          },
          "status": {
            "observedGeneration": 1
          }
        },
        {
          "apiVersion": "apps.atom/v2",
          "kind": "Atom",
          "metadata": {
            "name": "web"
          },
          "spec": {
            "deployment": {
              "replicas": 2,
              "selector": {
                "matchLabels": {
                  "app": "web"
                }
              },
              "template": {
                "spec": {
                  "containers": [
                    {
                      "image": "docker.io/nginxinc/nginx-unprivileged:1.27",
                      "name": "nginx",
                      "ports": [
                        {
                          "containerPort": 8080,
                          "name": "http"
                        }
                      ],
                      "readinessProbe": {
                        "httpGet": {
                          "path": "/",
                          "port": "http"
                        }
                      },
                      "resources": {
                        "requests": {
                          "cpu": "100m",
                          "memory": "64Mi"
                        }
                      },
                      "securityContext": {
                        "allowPrivilegeEscalation": false,
                        "capabilities": {
                          "drop": [
                            "ALL"
                          ]
                        }
                      }
                    }
                  ],
                  "securityContext": {
                    "runAsNonRoot": true,
                    "seccompProfile": {
                      "type": "RuntimeDefault"
                    }
                  }
                }
              }
            },
            "service": {
              "ports": [
                {
                  "name": "http",
                  "port": 80,
                  "targetPort": "http"
                }
              ],
              "type": "NodePort"
            },
            "upgradeable": true
          },
          "status": {
            "observedGeneration": 1
          }
        },
        {
          "apiVersion": "apps.atom/v2",
          "kind": "Atom",
          "metadata": {
            "name": "shop"
          },
          "spec": {
            "autoscaling": {
              "maxReplicas": 6,
              "minReplicas": 2
            },
            "configMaps": [
              {
                "data": {
                  "SIZE": "large"
                },
                "name": "shop-settings"
              }
            ],
            "cronJobs": [
              {
                "command": [
                  "printenv",
                  "SIZE"
                ],
                "name": "shop-report",
                "schedule": "0 3 * * *"
              }
            ],
            "deployment": {
              "template": {
                "spec": {
                  "containers": [
                    {
                      "envFrom": [
                        {
                          "configMapRef": {
                            "name": "shop-settings"
                          }
                        },
                        {
                          "configMapRef": {
                            "name": "shared",
                            "optional": true
                          }
                        }
                      ],
                      "image": "docker.io/nginxinc/nginx-unprivileged:1.27",
                      "name": "nginx",
                      "readinessProbe": {
                        "httpGet": {
                          "port": 8080
                        }
                      },
                      "resources": {
                        "requests": {
                          "cpu": "100m",
                          "memory": "64Mi"
                        }
                      },
                      "securityContext": {
                        "allowPrivilegeEscalation": false,
                        "capabilities": {
                          "drop": [
                            "ALL"
                          ]
                        }
                      }
                    }
                  ],
                  "securityContext": {
                    "runAsNonRoot": true,
                    "seccompProfile": {
                      "type": "RuntimeDefault"
                    }
                  }
                }
              }
            },
            "disruptionBudget": {},
            "reloadOnChange": true,
            "route": {
              "hosts": [
                "shop.example.com"
              ]
            },
            "service": {
              "ports": [
                {
                  "port": 80,
                  "targetPort": 8080
                }
              ]
            },
            "serviceAccount": {},
            "upgradeable": true
          },
          "status": {
            "observedGeneration": 1
          }
        },
        {
          "apiVersion": "custom.k8s.io/v1",
          "kind": "PodLabeler",
          "metadata": {
            "name": "web-labels"
          },
          "spec": {
            "fromNodeLabels": [
              "kubernetes.io/arch"
            ],
            "labelKey": "environment",
            "labelValue": "production",
            "labels": {
              "team": "storefront"
            },
            "selector": {
              "matchLabels": {
                "app": "web"
              }
            }
          },
          "status": {
            "observedGeneration": 1
          }
        },
        {
          "apiVersion": "apps.atom/v2",
          "kind": "Atom",
          "metadata": {
            "name": "notes"
          },
          "spec": {
            "configMaps": [
              {
                "data": {
                  "COLOUR": "blue"
                },
                "name": "notes-settings"
              }
            ],
            "cronJobs": [
              {
                "command": [
                  "sh",
                  "-c",
                  "echo \"the colour is $COLOUR\""
                ],
                "name": "notes-report",
                "schedule": "0 3 * * *"
              }
            ],
            "deployment": {
              "progressDeadlineSeconds": 60,
              "replicas": 2,
              "template": {
                "spec": {
                  "containers": [
                    {
                      "envFrom": [
                        {
                          "configMapRef": {
                            "name": "notes-settings"
                          }
                        }
                      ],
                      "image": "docker.io/nginxinc/nginx-unprivileged:1.27",
                      "name": "nginx",
                      "ports": [
                        {
                          "containerPort": 8080,
                          "name": "http"
                        }
                      ],
                      "readinessProbe": {
                        "httpGet": {
                          "port": "http"
                        }
                      },
                      "securityContext": {
                        "allowPrivilegeEscalation": false,
                        "capabilities": {
                          "drop": [
                            "ALL"
                          ]
                        }
                      }
                    }
                  ],
                  "securityContext": {
                    "runAsNonRoot": true,
                    "seccompProfile": {
                      "type": "RuntimeDefault"
                    }
                  }
                }
              }
            },
            "ingresses": [
              {
                "name": "notes",
                "spec": {
                  "rules": [
                    {
                      "host": "notes.example.com",
                      "http": {
                        "paths": [
                          {
                            "backend": {
                              "service": {
                                "name": "notes",
                                "port": {
                                  "name": "http"
                                }
                              }
                            },
                            "path": "/",
                            "pathType": "Prefix"
                          }
                        ]
                      }
                    }
                  ]
                }
              }
            ],
            "service": {
              "ports": [
                {
                  "name": "http",
                  "port": 80,
                  "targetPort": "http"
                }
              ]
            },
            "serviceAccount": {},
            "upgradeable": true
          },
          "status": {
            "observedGeneration": 1
          }
        },
        {
          "apiVersion": "apps.atom/v2",
          "kind": "Atom",
          "metadata": {
            "name": "notes-store"
          },
          "spec": {
            "headlessService": {},
            "statefulSet": {
              "progressDeadlineSeconds": 60,
              "replicas": 1,
              "template": {
                "spec": {
                  "containers": [
                    {
                      "image": "docker.io/nginxinc/nginx-unprivileged:1.27",
                      "name": "nginx",
                      "ports": [
                        {
                          "containerPort": 8080,
                          "name": "http"
                        }
                      ],
                      "readinessProbe": {
                        "httpGet": {
                          "port": "http"
                        }
                      },
                      "securityContext": {
                        "allowPrivilegeEscalation": false,
                        "capabilities": {
                          "drop": [
                            "ALL"
                          ]
                        }
                      },
                      "volumeMounts": [
                        {
                          "mountPath": "/data",
                          "name": "data"
                        }
                      ]
                    }
                  ],
                  "securityContext": {
                    "runAsNonRoot": true,
                    "seccompProfile": {
                      "type": "RuntimeDefault"
                    }
                  },
                  "volumes": [
                    {
                      "name": "data",
                      "persistentVolumeClaim": {
                        "claimName": "notes-data"
                      }
                    }
                  ]
                }
              }
            },
            "upgradeable": true,
            "volumeClaims": [
              {
                "name": "notes-data",
                "spec": {
                  "accessModes": [
                    "ReadWriteOnce"
                  ],
                  "resources": {
                    "requests": {
                      "storage": "1Gi"
                    }
                  }
                }
              }
            ]
          },
          "status": {
            "observedGeneration": 1
          }
        },
        {
          "apiVersion": "apps.atom/v2",
          "kind": "Atom",
          "metadata": {
            "name": "news"
          },
          "spec": {
            "deployment": {
              "replicas": 4,
              "template": {
                "spec": {
                  "containers": [
                    {
                      "image": "docker.io/nginxinc/nginx-unprivileged:1.27",
                      "lifecycle": {
                        "preStop": {
                          "sleep": {
                            "seconds": 5
                          }
                        }
                      },
                      "name": "nginx",
                      "readinessProbe": {
                        "httpGet": {
                          "port": 8080
                        }
                      },
                      "securityContext": {
                        "allowPrivilegeEscalation": false,
                        "capabilities": {
                          "drop": [
                            "ALL"
                          ]
                        }
                      }
                    }
                  ],
                  "securityContext": {
                    "runAsNonRoot": true,
                    "seccompProfile": {
                      "type": "RuntimeDefault"
                    }
                  }
                }
              }
            },
            "rollout": {
              "before": {
                "command": [
                  "nginx",
                  "-t"
                ]
              },
              "canary": {
                "check": {
                  "command": [
                    "sh",
                    "-c",
                    "curl -fsS http://$CANARY_ADDRESS/"
                  ]
                },
                "steps": [
                  {
                    "pause": "1m",
                    "weight": 20
                  },
                  {
                    "weight": 50
                  }
                ]
              }
            },
            "service": {
              "ports": [
                {
                  "port": 80,
                  "targetPort": 8080
                }
              ]
            },
            "upgradeable": true
          },
          "status": {
            "observedGeneration": 1
          }
        },
        {
          "apiVersion": "custom.k8s.io/v1",
          "kind": "ClusterPodLabeler",
          "metadata": {
            "name": "ownership"
          },
          "spec": {
            "copyLabels": [
              {
                "fallback": "unassigned",
                "fromNamespace": "cost-centre"
              },
              {
                "fromNode": "kubernetes.io/arch",
                "to": "arch"
              }
            ],
            "fromNamespaceLabels": [
              "team"
            ],
            "namespaceSelector": {
              "matchExpressions": [
                {
                  "key": "team",
                  "operator": "Exists"
                }
              ]
            }
          },
          "status": {
            "observedGeneration": 1
          }
        },
        {
          "apiVersion": "noderequest.example.com/v1alpha1",
          "kind": "Noderequest",
          "metadata": {
            "name": "worker-1"
          },
          "spec": {},
          "status": {
            "observedGeneration": 1
          }
        }
      ]
    capabilities: Seamless Upgrades
    categories: Application Runtime
    containerImage: example.com/atom-operator:v0.3.0
    createdAt: "2026-12-30T00:00:00Z"
    description: Runs and releases an app from one object, shows what is requested
      on each node, and keeps labels on pods.
    features.operators.openshift.io/cnf: "false"
    features.operators.openshift.io/cni: "false"
    features.operators.openshift.io/csi: "false"
    features.operators.openshift.io/disconnected: "false"
    features.operators.openshift.io/fips-compliant: "false"
    features.operators.openshift.io/proxy-aware: "false"
    features.operators.openshift.io/tls-profiles: "false"
    features.operators.openshift.io/token-auth-aws: "false"
    features.operators.openshift.io/token-auth-azure: "false"
    features.operators.openshift.io/token-auth-gcp: "false"
    operatorframework.io/suggested-namespace: atom-operator-system
    operators.operatorframework.io/builder: operator-sdk-v1.42.0
    operators.operatorframework.io/project_layout: go.kubebuilder.io/v4
    repository: https://github.com/atom-operator/atom-operator
    support: Atom Operator project
  labels:
    operatorframework.io/arch.amd64: supported
    operatorframework.io/arch.arm64: supported
    operatorframework.io/os.linux: supported
  name: atom-operator.v0.3.0
spec:
  apiservicedefinitions: {}
  customresourcedefinitions:
    owned:
    - description: The first, frozen version of Atom.
      displayName: Atom (v1)
      kind: Atom
      name: atoms.apps.atom
      resources:
      - kind: Deployment
        name: ""
        version: v1
      - kind: Service
        name: ""
        version: v1
      specDescriptors:
      - description: Any Deployment's spec.
        displayName: Deployment
        path: deployment
      - description: How many pods to run.
        displayName: Replicas
        path: deployment.replicas
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:podCount
      - description: Any Service's spec.
        displayName: Service
        path: service
      statusDescriptors:
      - description: Whether it is ready, and why not.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: Ready pods over wanted pods.
        displayName: Ready pods
        path: summary.ready
      - description: What the workload runs.
        displayName: Image
        path: summary.image
      - description: The objects that the Atom keeps.
        displayName: Children
        path: children
      - description: The status of the Deployment or StatefulSet.
        displayName: Workload status
        path: workflow
      - description: The Service's status.
        displayName: Service status
        path: network
      version: v1
    - description: Runs an app, and says why when it cannot.
      displayName: Atom
      kind: Atom
      name: atoms.apps.atom
      resources:
      - kind: Deployment
        name: ""
        version: v1
      - kind: StatefulSet
        name: ""
        version: v1
      - kind: Service
        name: ""
        version: v1
      - kind: HorizontalPodAutoscaler
        name: ""
        version: v2
      - kind: PodDisruptionBudget
        name: ""
        version: v1
      - kind: Ingress
        name: ""
        version: v1
      - kind: HTTPRoute
        name: ""
        version: v1
      - kind: ServiceAccount
        name: ""
        version: v1
      - kind: ConfigMap
        name: ""
        version: v1
      - kind: PersistentVolumeClaim
        name: ""
        version: v1
      - kind: CronJob
        name: ""
        version: v1
      - kind: Job
        name: ""
        version: v1
      - kind: PodMonitor
        name: ""
        version: v1
      - kind: ControllerRevision
        name: ""
        version: v1
      specDescriptors:
      - description: Any Deployment's spec.
        displayName: Deployment
        path: deployment
      - description: How many pods to run.
        displayName: Replicas
        path: deployment.replicas
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:podCount
      - description: Any StatefulSet's spec, in place of a Deployment's.
        displayName: StatefulSet
        path: statefulSet
      - description: Any Service's spec.
        displayName: Service
        path: service
      - description: The Service that gives a StatefulSet's pods their DNS names.
        displayName: Headless Service
        path: headlessService
      - description: The name, labels and annotations of the Deployment.
        displayName: Deployment metadata
        path: deploymentMetadata
      - description: The name, labels and annotations of the StatefulSet.
        displayName: StatefulSet metadata
        path: statefulSetMetadata
      - description: The name, labels and annotations of the Service.
        displayName: Service metadata
        path: serviceMetadata
      - description: Undo a rollout that passes its progress deadline.
        displayName: Upgradeable
        path: upgradeable
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: A Job to run before each revision, and a canary to try it in.
        displayName: Rollout
        path: rollout
      - description: A command, such as a migration, that must succeed before a revision
          starts.
        displayName: Before
        path: rollout.before
      - description: Try each revision on a share of the requests.
        displayName: Canary
        path: rollout.canary
      - description: Each has a weight. One without a pause waits to be promoted.
        displayName: Steps
        path: rollout.canary.steps
      - description: A command that must succeed at each step.
        displayName: Check
        path: rollout.canary.check
      - description: Roll the pods when their ConfigMaps or Secrets change.
        displayName: Reload on change
        path: reloadOnChange
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: Leave the number of pods to a HorizontalPodAutoscaler.
        displayName: Autoscaling
        path: autoscaling
      - description: The autoscaler's lower limit.
        displayName: Fewest pods
        path: autoscaling.minReplicas
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: The autoscaler's upper limit.
        displayName: Most pods
        path: autoscaling.maxReplicas
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: How many pods a drain may evict at once.
        displayName: Disruption budget
        path: disruptionBudget
      - description: Further Services for the same pods.
        displayName: Extra Services
        path: extraServices
      - description: An Ingress or HTTPRoute to one of the Services.
        displayName: Route
        path: route
      - description: The names at which the route answers.
        displayName: Hosts
        path: route.hosts
      - description: With a Gateway, the route is an HTTPRoute.
        displayName: Gateway
        path: route.gateway
      - description: The certificate for an Ingress's hosts.
        displayName: TLS Secret
        path: route.tlsSecretName
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: Whole Ingress specs that lead to the Atom's Services.
        displayName: Ingresses
        path: ingresses
      - description: Whole HTTPRoute specs that lead to the Atom's Services.
        displayName: HTTPRoutes
        path: httpRoutes
      - description: An account for the pods to run under.
        displayName: Service account
        path: serviceAccount
      - description: Config that is released and rolled back with the pod template.
        displayName: ConfigMaps
        path: configMaps
      - description: PersistentVolumeClaims that outlive the Atom.
        displayName: Volume claims
        path: volumeClaims
      - description: Commands that run on a schedule.
        displayName: CronJobs
        path: cronJobs
      - description: A PodMonitor that has Prometheus scrape the pods.
        displayName: Monitor
        path: monitor
      - description: Whether the app goes when the Atom is deleted, or keeps running.
        displayName: Deletion policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      statusDescriptors:
      - description: Whether it is ready, and why not.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: Ready pods over wanted pods.
        displayName: Ready pods
        path: summary.ready
      - description: What the workload runs.
        displayName: Image
        path: summary.image
      - description: The objects that the Atom keeps.
        displayName: Children
        path: children
      - description: The status of the Deployment or StatefulSet.
        displayName: Workload status
        path: workflow
      - description: The Service's status.
        displayName: Service status
        path: network
      - description: Where the route answers.
        displayName: URL
        path: url
        x-descriptors:
        - urn:alm:descriptor:org.w3:link
      - description: The phase, step and weight of a revision that is proving itself.
        displayName: Rollout
        path: rollout
      - description: Before, Canary, Promoting or Failed.
        displayName: Rollout phase
        path: rollout.phase
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.phase
      - description: The percentage of the requests that the canary gets.
        displayName: Canary weight
        path: rollout.weight
      - description: The rollout that failed and was undone.
        displayName: Rollback
        path: rollback
      - description: Whether each claim is bound, and why not.
        displayName: Volume claims
        path: volumeClaims
      - description: The last result of each CronJob.
        displayName: CronJobs
        path: cronJobs
      version: v2
    - description: Keeps labels on matching pods across namespaces, and wins over
        a PodLabeler.
      displayName: ClusterPodLabeler
      kind: ClusterPodLabeler
      name: clusterpodlabelers.custom.k8s.io
      resources:
      - kind: Pod
        name: ""
        version: v1
      specDescriptors:
      - description: Where to label pods. It picks kube-system and the operator's
          namespace only by name.
        displayName: Namespaces
        path: namespaceSelector
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:selector:core:v1:Namespace
      - description: Which pods to label. Without it, all in the namespace.
        displayName: Selector
        path: selector
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:selector:core:v1:Pod
      - description: The key of one label to set.
        displayName: Label key
        path: labelKey
      - description: Its value.
        displayName: Label value
        path: labelValue
      - description: Further labels to set.
        displayName: Labels
        path: labels
      - description: Keys to copy from each pod's node.
        displayName: From the node
        path: fromNodeLabels
      - description: Keys to copy from the namespace.
        displayName: From the namespace
        path: fromNamespaceLabels
      - description: Labels to copy under another key or with a fallback.
        displayName: Further copies
        path: copyLabels
      - description: Only report what would change.
        displayName: Dry run
        path: dryRun
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      statusDescriptors:
      - description: Whether it is ready, and why not.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: Namespaces that have a matched pod.
        displayName: Namespaces
        path: namespaces
      - description: Pods that the selector picks.
        displayName: Matched
        path: matched
      - description: Pods that have the labels.
        displayName: Labelled
        path: labelled
      - description: Pods on which a label cannot be set or undone.
        displayName: Skipped
        path: skipped
      - description: Some of those pods, each with its reason.
        displayName: Why skipped
        path: skips
      - description: Pods that are about to be changed or, in a dry run, would be.
        displayName: Pending
        path: pending
      - description: Some of the changes that a dry run holds back.
        displayName: Would change
        path: wouldChange
      version: v1
    - description: Keeps labels on matching pods, and takes them off again.
      displayName: PodLabeler
      kind: PodLabeler
      name: podlabelers.custom.k8s.io
      resources:
      - kind: Pod
        name: ""
        version: v1
      specDescriptors:
      - description: Which pods to label. Without it, all in the namespace.
        displayName: Selector
        path: selector
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:selector:core:v1:Pod
      - description: The key of one label to set.
        displayName: Label key
        path: labelKey
      - description: Its value.
        displayName: Label value
        path: labelValue
      - description: Further labels to set.
        displayName: Labels
        path: labels
      - description: Keys to copy from each pod's node.
        displayName: From the node
        path: fromNodeLabels
      - description: Keys to copy from the namespace.
        displayName: From the namespace
        path: fromNamespaceLabels
      - description: Labels to copy under another key or with a fallback.
        displayName: Further copies
        path: copyLabels
      - description: Only report what would change.
        displayName: Dry run
        path: dryRun
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      statusDescriptors:
      - description: Whether it is ready, and why not.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: Pods that the selector picks.
        displayName: Matched
        path: matched
      - description: Pods that have the labels.
        displayName: Labelled
        path: labelled
      - description: Pods on which a label cannot be set or undone.
        displayName: Skipped
        path: skipped
      - description: Some of those pods, each with its reason.
        displayName: Why skipped
        path: skips
      - description: Pods that are about to be changed or, in a dry run, would be.
        displayName: Pending
        path: pending
      - description: Some of the changes that a dry run holds back.
        displayName: Would change
        path: wouldChange
      version: v1
    - description: What is requested on a node. The operator keeps one for each.
      displayName: Noderequest
      kind: Noderequest
      name: noderequests.noderequest.example.com
      resources:
      - kind: Node
        name: ""
        version: v1
      statusDescriptors:
      - description: Whether it is ready, and why not.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: CPU requested.
        displayName: CPU
        path: NodeCpu
      - description: CPU requested as a percentage of allocatable.
        displayName: CPU %
        path: NodeCpuRate
      - description: Memory requested.
        displayName: Memory
        path: NodeMem
      - description: Memory requested as a percentage of allocatable.
        displayName: Memory %
        path: NodeMemRate
      - description: What is requested and free of each resource.
        displayName: Resources
        path: resources
      - description: What pods request that are terminating or have a negative priority.
        displayName: Reclaimable
        path: reclaimable
      - description: Whether the node is Ready, and whether it is cordoned.
        displayName: State
        path: state
      - description: The node's taints.
        displayName: Taints
        path: taints
      - description: What is requested and allocatable of GPUs and the like.
        displayName: Devices
        path: devices
      version: v1alpha1
  description: |
    A few small APIs for the people who run a cluster, all driven with `kubectl`.

    - **Atom** runs a whole app from one object. Paste in any Deployment's or StatefulSet's spec, and a Service's.
      Mistakes are refused when you apply, edits to the children are repaired, and when the app cannot run,
      `kubectl get at` says why: the image that cannot be pulled, the exit code, the missing Secret. One field each
      adds routes, config, volume claims, CronJobs, a service account, a PodMonitor, autoscaling, a disruption
      budget, reloads, a migration before each release, canaries, and the undoing of failed rollouts, config included.
    - **Noderequest** shows, live, what is requested and what is free on each node, and whether it takes pods: `kubectl get nr`.
    - **PodLabeler** keeps labels on matching pods and takes them off again, without ever taking a pod from
      its controller. **ClusterPodLabeler** does so across namespaces, and wins over it.

    The plugin [`kubectl atom`](https://github.com/atom-operator/atom-operator/blob/main/docs/plugin.md), which you install
    separately, moves a running app into an Atom and out again with no restart. It also promotes canaries, and says what
    still fits on the nodes and whether a drain would finish.

    ### Before you uninstall

    **Under OLM v1, deleting the ClusterExtension deletes the CRDs, and so every app whose Atom does not have
    `deletionPolicy: Orphan`.** Follow the [safe procedure](https://github.com/atom-operator/atom-operator/blob/main/docs/olm-v1.md).

    Under OLM v0, deleting the Subscription and the ClusterServiceVersion leaves the apps running. Deleting the Atoms or
    their CRD deletes the apps. The operator never deletes a volume claim, and an upgrade restarts no app.

    ### Options

    Put options into a ConfigMap named `atom-operator-options` in the operator's namespace, and restart the operator's pods.

    - `max-replicas` (10) limits each Atom. The annotation `apps.atom/max-replicas` on a Namespace sets the limit there.
    - `watch-namespaces` narrows where the operator works.
    - `controllers` picks which kinds it serves.

    Under OLM v0, a variable in the Subscription's `config.env`, such as `ATOM_MAX_REPLICAS`, wins over the ConfigMap.
    The manual lists [all options](https://github.com/atom-operator/atom-operator/blob/main/docs/operations.md#options).

    ### Security and mirrored clusters

    The operator and the examples meet the `restricted` Pod Security level, and ask for no particular UID. The operator
    needs one image, and talks only to the API server. To run the examples in a mirrored cluster, also mirror
    `docker.io/nginxinc/nginx-unprivileged:1.27`.
  displayName: Atom Operator
  icon:
  - base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9Ii0zMiAtMzIgNjQgNjQiPjxyZWN0IHg9Ii0zMiIgeT0iLTMyIiB3aWR0aD0iNjQiIGhlaWdodD0iNjQiIHJ4PSIxMiIgZmlsbD0iIzE3MzI0ZCIvPjxnIGZpbGw9Im5vbmUiIHN0cm9rZT0iIzZmZDNjNyIgc3Ryb2tlLXdpZHRoPSIyLjUiPjxlbGxpcHNlIHJ4PSIyNiIgcnk9IjEwIiB0cmFuc2Zvcm09InJvdGF0ZSg0MCkiLz48ZWxsaXBzZSByeD0iMjYiIHJ5PSIxMCIgdHJhbnNmb3JtPSJyb3RhdGUoLTQwKSIvPjwvZz48cGF0aCBkPSJNMC03IDYtMy41VjMuNUwwIDctNiAzLjVWLTMuNVoiIGZpbGw9IiNmZmM4NTciLz48L3N2Zz4K
    mediatype: image/svg+xml
  install:
    spec:
      clusterPermissions:
      - rules:
        - apiGroups:
          - ""
          resources:
          - configmaps
          - serviceaccounts
          - services
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - ""
          resources:
          - events
          - limitranges
          - replicationcontrollers
          - resourcequotas
          verbs:
          - list
        - apiGroups:
          - ""
          resources:
          - namespaces
          verbs:
          - get
          - list
          - watch
        - apiGroups:
          - ""
          resources:
          - nodes
          verbs:
          - list
          - watch
        - apiGroups:
          - ""
          resources:
          - persistentvolumeclaims
          verbs:
          - create
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - ""
          resources:
          - pods
          verbs:
          - delete
          - list
          - patch
          - watch
        - apiGroups:
          - apiextensions.k8s.io
          resourceNames:
          - atoms.apps.atom
          resources:
          - customresourcedefinitions
          verbs:
          - list
          - watch
        - apiGroups:
          - apiextensions.k8s.io
          resourceNames:
          - atoms.apps.atom
          resources:
          - customresourcedefinitions/status
          verbs:
          - patch
        - apiGroups:
          - apps
          resources:
          - controllerrevisions
          - deployments
          - statefulsets
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - apps
          resources:
          - daemonsets
          - replicasets
          verbs:
          - list
        - apiGroups:
          - apps.atom
          resources:
          - atoms
          verbs:
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - apps.atom
          resources:
          - atoms/finalizers
          verbs:
          - update
        - apiGroups:
          - apps.atom
          resources:
          - atoms/status
          verbs:
          - patch
        - apiGroups:
          - authentication.k8s.io
          resources:
          - tokenreviews
          verbs:
          - create
        - apiGroups:
          - authorization.k8s.io
          resources:
          - subjectaccessreviews
          verbs:
          - create
        - apiGroups:
          - autoscaling
          resources:
          - horizontalpodautoscalers
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - batch
          resources:
          - cronjobs
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - batch
          resources:
          - jobs
          verbs:
          - create
          - delete
          - list
          - watch
        - apiGroups:
          - custom.k8s.io
          resources:
          - clusterpodlabelers
          - podlabelers
          verbs:
          - list
          - watch
        - apiGroups:
          - custom.k8s.io
          resources:
          - clusterpodlabelers/status
          - podlabelers/status
          verbs:
          - update
        - apiGroups:
          - events.k8s.io
          resources:
          - events
          verbs:
          - create
          - patch
        - apiGroups:
          - gateway.networking.k8s.io
          resources:
          - gateways
          verbs:
          - get
        - apiGroups:
          - gateway.networking.k8s.io
          resources:
          - httproutes
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - monitoring.coreos.com
          resources:
          - podmonitors
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - networking.k8s.io
          resources:
          - ingressclasses
          verbs:
          - get
        - apiGroups:
          - networking.k8s.io
          resources:
          - ingresses
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - noderequest.example.com
          resources:
          - noderequests
          verbs:
          - create
          - delete
          - list
          - patch
          - watch
        - apiGroups:
          - noderequest.example.com
          resources:
          - noderequests/status
          verbs:
          - patch
        - apiGroups:
          - policy
          resources:
          - poddisruptionbudgets
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - storage.k8s.io
          resources:
          - storageclasses
          verbs:
          - get
        serviceAccountName: atom-operator-controller-manager
      deployments:
      - label:
          app.kubernetes.io/name: atom-operator
          control-plane: controller-manager
        name: atom-operator-controller-manager
        spec:
          replicas: 2
          selector:
            matchLabels:
              app.kubernetes.io/name: atom-operator
              control-plane: controller-manager
          strategy:
            rollingUpdate:
              maxSurge: 1
              maxUnavailable: 0
          template:
            metadata:
              annotations:
                kubectl.kubernetes.io/default-container: manager
              labels:
                app.kubernetes.io/name: atom-operator
                apps.atom/api-revision: "3"
                control-plane: controller-manager
            spec:
              affinity:
                podAntiAffinity:
                  preferredDuringSchedulingIgnoredDuringExecution:
                  - podAffinityTerm:
                      labelSelector:
                        matchLabels:
                          app.kubernetes.io/name: atom-operator
                      topologyKey: kubernetes.io/hostname
                    weight: 100
              containers:
              - env:
                - name: ATOM_OLM
                  value: "true"
                - name: RELATED_IMAGE_MANAGER
                  value: example.com/atom-operator:v0.3.0
                - name: ATOM_NAMESPACE
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.namespace
                - name: ATOM_MEMORY_LIMIT
                  valueFrom:
                    resourceFieldRef:
                      divisor: "1"
                      resource: limits.memory
                - name: ATOM_EARLIER_PODS
                  value: app.kubernetes.io/name=atom-operator,control-plane=controller-manager,!apps.atom/api-revision
                - name: ATOM_LEADER_ELECT
                  value: "true"
                - name: ATOM_METRICS_BIND_ADDRESS
                  value: :8443
                - name: ATOM_METRICS_SECURE
                  value: "true"
                image: example.com/atom-operator:v0.3.0
                imagePullPolicy: IfNotPresent
                lifecycle:
                  preStop:
                    sleep:
                      seconds: 5
                livenessProbe:
                  httpGet:
                    path: /healthz
                    port: health
                  periodSeconds: 20
                  timeoutSeconds: 5
                name: manager
                ports:
                - containerPort: 9443
                  name: webhook-server
                - containerPort: 8443
                  name: metrics
                - containerPort: 8081
                  name: health
                readinessProbe:
                  httpGet:
                    path: /readyz
                    port: health
                  periodSeconds: 2
                  timeoutSeconds: 5
                resources:
                  limits:
                    memory: 512Mi
                  requests:
                    cpu: 50m
                    memory: 128Mi
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
                  readOnlyRootFilesystem: true
                terminationMessagePolicy: FallbackToLogsOnError
              enableServiceLinks: false
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
              serviceAccountName: atom-operator-controller-manager
      permissions:
      - rules:
        - apiGroups:
          - coordination.k8s.io
          resources:
          - leases
          verbs:
          - create
        - apiGroups:
          - coordination.k8s.io
          resourceNames:
          - atom-operator-leader
          resources:
          - leases
          verbs:
          - get
          - update
        - apiGroups:
          - ""
          resources:
          - events
          verbs:
          - create
          - patch
        - apiGroups:
          - ""
          resourceNames:
          - atom-operator-options
          resources:
          - configmaps
          verbs:
          - get
        - apiGroups:
          - ""
          resourceNames:
          - atom-operator-upgrade
          resources:
          - configmaps
          verbs:
          - get
          - create
          - patch
          - delete
        - apiGroups:
          - ""
          resources:
          - pods
          verbs:
          - list
        - apiGroups:
          - apps
          resourceNames:
          - atom-operator-controller-manager
          resources:
          - deployments
          verbs:
          - get
        - apiGroups:
          - ""
          resourceNames:
          - atom-operator-controller-manager-service-cert
          resources:
          - secrets
          verbs:
          - get
          - patch
          - delete
        serviceAccountName: atom-operator-controller-manager
    strategy: deployment
  installModes:
  - supported: false
    type: OwnNamespace
  - supported: false
    type: SingleNamespace
  - supported: false
    type: MultiNamespace
  - supported: true
    type: AllNamespaces
  keywords:
  - application
  - deployment
  - statefulset
  - service
  - canary
  - rollback
  - capacity
  - drain
  - labels
  links:
  - name: Source and documentation
    url: https://github.com/atom-operator/atom-operator
  maintainers:
  - email: noreply@example.com
    name: Atom Operator project
  maturity: alpha
  minKubeVersion: 1.30.0
  provider:
    name: Atom Operator project
    url: https://github.com/atom-operator/atom-operator
  relatedImages:
  - image: example.com/atom-operator:v0.3.0
    name: manager
  version: 0.3.0
  webhookdefinitions:
  - admissionReviewVersions:
    - v1
    containerPort: 443
    conversionCRDs:
    - atoms.apps.atom
    deploymentName: atom-operator-controller-manager
    generateName: catoms.kb.io
    sideEffects: None
    targetPort: 9443
    type: ConversionWebhook
    webhookPath: /convert
  - admissionReviewVersions:
    - v1
    containerPort: 443
    deploymentName: atom-operator-controller-manager
    failurePolicy: Ignore
    generateName: conversion.apps.atom
    objectSelector:
      matchLabels:
        apps.atom/keep-conversion: "true"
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
    targetPort: 9443
    timeoutSeconds: 5
    type: MutatingAdmissionWebhook
    webhookPath: /keep-conversion
  - admissionReviewVersions:
    - v1
    containerPort: 443
    deploymentName: atom-operator-controller-manager
    failurePolicy: Ignore
    generateName: default.apps.atom
    matchPolicy: Exact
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
    targetPort: 9443
    type: MutatingAdmissionWebhook
    webhookPath: /default-apps-atom-atom
  - admissionReviewVersions:
    - v1
    containerPort: 443
    deploymentName: atom-operator-controller-manager
    failurePolicy: Fail
    generateName: matom.kb.io
    matchPolicy: Exact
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
    targetPort: 9443
    type: MutatingAdmissionWebhook
    webhookPath: /mutate-apps-atom-atom
  - admissionReviewVersions:
    - v1
    containerPort: 443
    deploymentName: atom-operator-controller-manager
    failurePolicy: Fail
    generateName: vatom.kb.io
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
    targetPort: 9443
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-apps-atom-atom
  - admissionReviewVersions:
    - v1
    containerPort: 443
    deploymentName: atom-operator-controller-manager
    failurePolicy: Fail
    generateName: vclusterpodlabeler.kb.io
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
    targetPort: 9443
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-custom-k8s-io-clusterpodlabeler
  - admissionReviewVersions:
    - v1
    containerPort: 443
    deploymentName: atom-operator-controller-manager
    failurePolicy: Fail
    generateName: vpodlabeler.kb.io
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
    targetPort: 9443
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-custom-k8s-io-podlabeler
