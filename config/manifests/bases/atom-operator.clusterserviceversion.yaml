apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: atom-operator.v0.0.0
  labels:
    operatorframework.io/arch.amd64: supported
    operatorframework.io/arch.arm64: supported
    operatorframework.io/os.linux: supported
  annotations:
    capabilities: Seamless Upgrades
    categories: Application Runtime
    containerImage: controller:latest
    createdAt: "2026-12-30T00:00:00Z"
    description: Runs and releases an app from one object, shows what is requested on each node, and keeps labels on pods.
    features.operators.openshift.io/cnf: "false"
    features.operators.openshift.io/cni: "false"
    features.operators.openshift.io/csi: "false"
    # The operator's one image is in relatedImages, and it talks only to the API server. A bundle that names it by tag gets "false".
    features.operators.openshift.io/disconnected: "true"
    # It is built with Go's own cryptography, outside FIPS mode.
    features.operators.openshift.io/fips-compliant: "false"
    # It passes no proxy variables on to apps.
    features.operators.openshift.io/proxy-aware: "false"
    # Its ciphers and TLS versions cannot be set.
    features.operators.openshift.io/tls-profiles: "false"
    features.operators.openshift.io/token-auth-aws: "false"
    features.operators.openshift.io/token-auth-azure: "false"
    features.operators.openshift.io/token-auth-gcp: "false"
    operatorframework.io/suggested-namespace: atom-operator-system
    repository: https://github.com/atom-operator/atom-operator
    support: Atom Operator project
spec:
  displayName: Atom Operator
  version: 0.0.0
  maturity: alpha
  minKubeVersion: 1.30.0
  keywords: [application, deployment, statefulset, service, canary, rollback, capacity, drain, labels]
  provider:
    name: Atom Operator project
    url: https://github.com/atom-operator/atom-operator
  maintainers:
    - {name: Atom Operator project, email: noreply@example.com}
  links:
    - {name: Source and documentation, url: "https://github.com/atom-operator/atom-operator"}
  icon:
    - mediatype: image/svg+xml
      base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9Ii0zMiAtMzIgNjQgNjQiPjxyZWN0IHg9Ii0zMiIgeT0iLTMyIiB3aWR0aD0iNjQiIGhlaWdodD0iNjQiIHJ4PSIxMiIgZmlsbD0iIzE3MzI0ZCIvPjxnIGZpbGw9Im5vbmUiIHN0cm9rZT0iIzZmZDNjNyIgc3Ryb2tlLXdpZHRoPSIyLjUiPjxlbGxpcHNlIHJ4PSIyNiIgcnk9IjEwIiB0cmFuc2Zvcm09InJvdGF0ZSg0MCkiLz48ZWxsaXBzZSByeD0iMjYiIHJ5PSIxMCIgdHJhbnNmb3JtPSJyb3RhdGUoLTQwKSIvPjwvZz48cGF0aCBkPSJNMC03IDYtMy41VjMuNUwwIDctNiAzLjVWLTMuNVoiIGZpbGw9IiNmZmM4NTciLz48L3N2Zz4K
  install:
    strategy: deployment
  # OLM allows a conversion webhook only for all namespaces. WATCH_NAMESPACE can still narrow the work.
  installModes:
    - {type: OwnNamespace, supported: false}
    - {type: SingleNamespace, supported: false}
    - {type: MultiNamespace, supported: false}
    - {type: AllNamespaces, supported: true}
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
  customresourcedefinitions:
    owned:
      - name: atoms.apps.atom
        version: v2
        kind: Atom
        displayName: Atom
        description: Runs an app, and says why when it cannot.
        resources:
          - &ownsDeployment {kind: Deployment, version: v1, name: ""}
          - {kind: StatefulSet, version: v1, name: ""}
          - &ownsService {kind: Service, version: v1, name: ""}
          - {kind: HorizontalPodAutoscaler, version: v2, name: ""}
          - {kind: PodDisruptionBudget, version: v1, name: ""}
          - {kind: Ingress, version: v1, name: ""}
          - {kind: HTTPRoute, version: v1, name: ""}
          - {kind: ServiceAccount, version: v1, name: ""}
          - {kind: ConfigMap, version: v1, name: ""}
          - {kind: PersistentVolumeClaim, version: v1, name: ""}
          - {kind: CronJob, version: v1, name: ""}
          - {kind: Job, version: v1, name: ""}
          - {kind: PodMonitor, version: v1, name: ""}
          - {kind: ControllerRevision, version: v1, name: ""}
        specDescriptors:
          - &deployment {path: deployment, displayName: Deployment, description: Any Deployment's spec.}
          - &replicas
            path: deployment.replicas
            displayName: Replicas
            description: How many pods to run.
            x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:podCount"]
          - {path: statefulSet, displayName: StatefulSet, description: "Any StatefulSet's spec, in place of a Deployment's."}
          - &service {path: service, displayName: Service, description: Any Service's spec.}
          - {path: headlessService, displayName: Headless Service, description: The Service that gives a StatefulSet's pods their DNS names.}
          - {path: deploymentMetadata, displayName: Deployment metadata, description: "The name, labels and annotations of the Deployment."}
          - {path: statefulSetMetadata, displayName: StatefulSet metadata, description: "The name, labels and annotations of the StatefulSet."}
          - {path: serviceMetadata, displayName: Service metadata, description: "The name, labels and annotations of the Service."}
          - path: upgradeable
            displayName: Upgradeable
            description: Undo a rollout that passes its progress deadline.
            x-descriptors: &switch ["urn:alm:descriptor:com.tectonic.ui:booleanSwitch"]
          - {path: rollout, displayName: Rollout, description: "A Job to run before each revision, and a canary to try it in."}
          - {path: rollout.before, displayName: Before, description: "A command, such as a migration, that must succeed before a revision starts."}
          - {path: rollout.canary, displayName: Canary, description: Try each revision on a share of the requests.}
          - {path: rollout.canary.steps, displayName: Steps, description: Each has a weight. One without a pause waits to be promoted.}
          - {path: rollout.canary.check, displayName: Check, description: A command that must succeed at each step.}
          - {path: reloadOnChange, displayName: Reload on change, description: Roll the pods when their ConfigMaps or Secrets change., x-descriptors: *switch}
          - {path: autoscaling, displayName: Autoscaling, description: Leave the number of pods to a HorizontalPodAutoscaler.}
          - {path: autoscaling.minReplicas, displayName: Fewest pods, description: The autoscaler's lower limit., x-descriptors: &number ["urn:alm:descriptor:com.tectonic.ui:number"]}
          - {path: autoscaling.maxReplicas, displayName: Most pods, description: The autoscaler's upper limit., x-descriptors: *number}
          - {path: disruptionBudget, displayName: Disruption budget, description: How many pods a drain may evict at once.}
          - {path: extraServices, displayName: Extra Services, description: Further Services for the same pods.}
          - {path: route, displayName: Route, description: An Ingress or HTTPRoute to one of the Services.}
          - {path: route.hosts, displayName: Hosts, description: The names at which the route answers.}
          - {path: route.gateway, displayName: Gateway, description: "With a Gateway, the route is an HTTPRoute."}
          - path: route.tlsSecretName
            displayName: TLS Secret
            description: The certificate for an Ingress's hosts.
            x-descriptors: ["urn:alm:descriptor:io.kubernetes:Secret"]
          - {path: ingresses, displayName: Ingresses, description: Whole Ingress specs that lead to the Atom's Services.}
          - {path: httpRoutes, displayName: HTTPRoutes, description: Whole HTTPRoute specs that lead to the Atom's Services.}
          - {path: serviceAccount, displayName: Service account, description: An account for the pods to run under.}
          - {path: configMaps, displayName: ConfigMaps, description: Config that is released and rolled back with the pod template.}
          - {path: volumeClaims, displayName: Volume claims, description: PersistentVolumeClaims that outlive the Atom.}
          - {path: cronJobs, displayName: CronJobs, description: Commands that run on a schedule.}
          - {path: monitor, displayName: Monitor, description: A PodMonitor that has Prometheus scrape the pods.}
          - path: deletionPolicy
            displayName: Deletion policy
            description: Whether the app goes when the Atom is deleted, or keeps running.
            x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:select:Delete", "urn:alm:descriptor:com.tectonic.ui:select:Orphan"]
        statusDescriptors:
          - &conditions
            path: conditions
            displayName: Conditions
            description: Whether it is ready, and why not.
            x-descriptors: ["urn:alm:descriptor:io.kubernetes.conditions"]
          - &ready {path: summary.ready, displayName: Ready pods, description: Ready pods over wanted pods.}
          - &image {path: summary.image, displayName: Image, description: What the workload runs.}
          - &children {path: children, displayName: Children, description: The objects that the Atom keeps.}
          - &workflow {path: workflow, displayName: Workload status, description: The status of the Deployment or StatefulSet.}
          - &network {path: network, displayName: Service status, description: The Service's status.}
          - {path: url, displayName: URL, description: Where the route answers., x-descriptors: ["urn:alm:descriptor:org.w3:link"]}
          - {path: rollout, displayName: Rollout, description: "The phase, step and weight of a revision that is proving itself."}
          - {path: rollout.phase, displayName: Rollout phase, description: "Before, Canary, Promoting or Failed.", x-descriptors: ["urn:alm:descriptor:io.kubernetes.phase"]}
          - {path: rollout.weight, displayName: Canary weight, description: The percentage of the requests that the canary gets.}
          - {path: rollback, displayName: Rollback, description: The rollout that failed and was undone.}
          - {path: volumeClaims, displayName: Volume claims, description: "Whether each claim is bound, and why not."}
          - {path: cronJobs, displayName: CronJobs, description: The last result of each CronJob.}
      - name: atoms.apps.atom
        version: v1
        kind: Atom
        displayName: Atom (v1)
        description: The first, frozen version of Atom.
        resources: [*ownsDeployment, *ownsService]
        specDescriptors: [*deployment, *replicas, *service]
        statusDescriptors: [*conditions, *ready, *image, *children, *workflow, *network]
      - name: noderequests.noderequest.example.com
        version: v1alpha1
        kind: Noderequest
        displayName: Noderequest
        description: What is requested on a node. The operator keeps one for each.
        resources:
          - {kind: Node, version: v1, name: ""}
        # The spec has no fields.
        statusDescriptors:
          - *conditions
          - {path: NodeCpu, displayName: CPU, description: CPU requested.}
          - {path: NodeCpuRate, displayName: CPU %, description: CPU requested as a percentage of allocatable.}
          - {path: NodeMem, displayName: Memory, description: Memory requested.}
          - {path: NodeMemRate, displayName: Memory %, description: Memory requested as a percentage of allocatable.}
          - {path: resources, displayName: Resources, description: What is requested and free of each resource.}
          - {path: reclaimable, displayName: Reclaimable, description: What pods request that are terminating or have a negative priority.}
          - {path: state, displayName: State, description: "Whether the node is Ready, and whether it is cordoned."}
          - {path: taints, displayName: Taints, description: The node's taints.}
          - {path: devices, displayName: Devices, description: What is requested and allocatable of GPUs and the like.}
      - name: podlabelers.custom.k8s.io
        version: v1
        kind: PodLabeler
        displayName: PodLabeler
        description: Keeps labels on matching pods, and takes them off again.
        resources:
          - {kind: Pod, version: v1, name: ""}
        specDescriptors:
          - &podSelector
            path: selector
            displayName: Selector
            description: Which pods to label. Without it, all in the namespace.
            x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:selector:core:v1:Pod"]
          - &labelKey {path: labelKey, displayName: Label key, description: The key of one label to set.}
          - &labelValue {path: labelValue, displayName: Label value, description: Its value.}
          - &labels {path: labels, displayName: Labels, description: Further labels to set.}
          - &fromNode {path: fromNodeLabels, displayName: From the node, description: Keys to copy from each pod's node.}
          - &fromNamespace {path: fromNamespaceLabels, displayName: From the namespace, description: Keys to copy from the namespace.}
          - &copyLabels {path: copyLabels, displayName: Further copies, description: Labels to copy under another key or with a fallback.}
          - &dryRun {path: dryRun, displayName: Dry run, description: Only report what would change., x-descriptors: *switch}
        statusDescriptors:
          - *conditions
          - &matched {path: matched, displayName: Matched, description: Pods that the selector picks.}
          - &labelled {path: labelled, displayName: Labelled, description: Pods that have the labels.}
          - &skipped {path: skipped, displayName: Skipped, description: Pods on which a label cannot be set or undone.}
          - &skips {path: skips, displayName: Why skipped, description: "Some of those pods, each with its reason."}
          - &pending {path: pending, displayName: Pending, description: "Pods that are about to be changed or, in a dry run, would be."}
          - &wouldChange {path: wouldChange, displayName: Would change, description: Some of the changes that a dry run holds back.}
      - name: clusterpodlabelers.custom.k8s.io
        version: v1
        kind: ClusterPodLabeler
        displayName: ClusterPodLabeler
        description: Keeps labels on matching pods across namespaces, and wins over a PodLabeler.
        resources:
          - {kind: Pod, version: v1, name: ""}
        specDescriptors:
          - path: namespaceSelector
            displayName: Namespaces
            description: Where to label pods. It picks kube-system and the operator's namespace only by name.
            x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:selector:core:v1:Namespace"]
          - *podSelector
          - *labelKey
          - *labelValue
          - *labels
          - *fromNode
          - *fromNamespace
          - *copyLabels
          - *dryRun
        statusDescriptors:
          - *conditions
          - {path: namespaces, displayName: Namespaces, description: Namespaces that have a matched pod.}
          - *matched
          - *labelled
          - *skipped
          - *skips
          - *pending
          - *wouldChange
