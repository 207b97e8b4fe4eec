apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: atom-operator.v0.0.0
  annotations:
    capabilities: Seamless Upgrades
    categories: Application Runtime
    containerImage: controller:latest
    createdAt: "2026-12-26T00:00:00Z"
    description: Runs an app from one object, shows what is requested on each node, and keeps labels on pods.
    operatorframework.io/suggested-namespace: atom-operator-system
    repository: https://github.com/atom-operator/atom-operator
    support: Atom Operator project
spec:
  displayName: Atom Operator
  version: 0.0.0
  maturity: alpha
  minKubeVersion: 1.30.0
  keywords: [application, deployment, service, capacity, labels]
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

    ### Options

    Set any option in the Subscription's `config.env`. `ATOM_MAX_REPLICAS` (10) limits each Atom,
    `WATCH_NAMESPACE` narrows where the operator works, and `ATOM_CONTROLLERS` picks which kinds it serves.

    ### Upgrading and uninstalling

    An upgrade restarts no app. Uninstalling leaves apps running, but **deleting the Atom CRD deletes every app**.
    The operator never deletes a volume claim.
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
          - {path: reloadOnChange, displayName: Reload on change, description: Roll the pods when their ConfigMaps or Secrets change., x-descriptors: *switch}
          - {path: autoscaling, displayName: Autoscaling, description: Leave the number of pods to a HorizontalPodAutoscaler.}
          - {path: disruptionBudget, displayName: Disruption budget, description: How many pods a drain may evict at once.}
          - {path: extraServices, displayName: Extra Services, description: Further Services for the same pods.}
          - {path: route, displayName: Route, description: An Ingress or HTTPRoute to one of the Services.}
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
          - &workflow {path: workflow, displayName: Workload status, description: The status of the Deployment or StatefulSet.}
          - &network {path: network, displayName: Service status, description: The Service's status.}
          - {path: url, displayName: URL, description: Where the route answers., x-descriptors: ["urn:alm:descriptor:org.w3:link"]}
          - {path: rollout, displayName: Rollout, description: "The phase, step and weight of a revision that is proving itself."}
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
        statusDescriptors: [*conditions, *ready, *workflow, *network]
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
