# Kustomize never creates a field that is marked [], list or not. So an Atom gains no workload that it lacks.
replicas:
- {group: apps.atom, kind: Atom, path: "spec/deployment[]/replicas", create: true}
- {group: apps.atom, kind: Atom, path: "spec/statefulSet[]/replicas", create: true}

# Kustomize finds containers and init containers in any kind by itself.
images:
- {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/image/reference}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/image/reference}
- {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/image/reference}

commonAnnotations:
- {group: apps.atom, kind: Atom, path: "spec/deployment[]/template[]/metadata/annotations", create: true}
- {group: apps.atom, kind: Atom, path: "spec/statefulSet[]/template/metadata/annotations", create: true}
- {group: apps.atom, kind: Atom, path: "spec/cronJobs[]/spec[]/jobTemplate/metadata/annotations", create: true}
- {group: apps.atom, kind: Atom, path: "spec/cronJobs[]/spec[]/jobTemplate/spec/template/metadata/annotations", create: true}

# No set of labels is created for a workload's pods. The operator derives a missing selector from those that are
# there, so a set of nothing but the build's shared labels would make each Atom select the others' pods.
templateLabels:
- {group: apps.atom, kind: Atom, path: spec/deployment/template/metadata/labels}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/template/metadata/labels}
- {group: apps.atom, kind: Atom, path: "spec/cronJobs[]/spec[]/jobTemplate/metadata/labels", create: true}
- {group: apps.atom, kind: Atom, path: "spec/cronJobs[]/spec[]/jobTemplate/spec/template/metadata/labels", create: true}

# Claim templates are not also under volumeClaimTemplateLabels: a kustomize that predates that key refuses the whole file.
commonLabels:
- {group: apps.atom, kind: Atom, path: spec/deployment/template/metadata/labels}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/template/metadata/labels}
- {group: apps.atom, kind: Atom, path: "spec/cronJobs[]/spec[]/jobTemplate/metadata/labels", create: true}
- {group: apps.atom, kind: Atom, path: "spec/cronJobs[]/spec[]/jobTemplate/spec/template/metadata/labels", create: true}
- {group: apps.atom, kind: Atom, path: "spec/statefulSet[]/volumeClaimTemplates[]/metadata/labels", create: true}
- {group: apps.atom, kind: Atom, path: spec/deployment/selector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/selector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/selector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/service/selector}
- {group: apps.atom, kind: Atom, path: spec/extraServices/spec/selector}
- {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/affinity/podAffinity/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/affinity/podAffinity/requiredDuringSchedulingIgnoredDuringExecution/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/affinity/podAntiAffinity/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/topologySpreadConstraints/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/affinity/podAffinity/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/affinity/podAffinity/requiredDuringSchedulingIgnoredDuringExecution/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/affinity/podAntiAffinity/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution/labelSelector/matchLabels}
- {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/topologySpreadConstraints/labelSelector/matchLabels}
