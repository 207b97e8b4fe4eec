# Only what strategic-merge patches need. The references lead into kustomize's own schema.
definitions:
  atom.apps.Atom:
    type: object
    x-kubernetes-group-version-kind:
    - {group: apps.atom, version: v1, kind: Atom}
    - {group: apps.atom, version: v2, kind: Atom}
    properties:
      metadata:
        $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
      spec:
        type: object
        properties:
          deployment:
            $ref: "#/definitions/io.k8s.api.apps.v1.DeploymentSpec"
          statefulSet:
            $ref: "#/definitions/io.k8s.api.apps.v1.StatefulSetSpec"
          service:
            $ref: "#/definitions/io.k8s.api.core.v1.ServiceSpec"
          configMaps: &byName
            type: array
            x-kubernetes-patch-strategy: merge
            x-kubernetes-patch-merge-key: name
            items: {type: object}
          volumeClaims: *byName
          ingresses: *byName
          httpRoutes: *byName
          extraServices:
            <<: *byName
            items: {properties: {spec: {$ref: "#/definitions/io.k8s.api.core.v1.ServiceSpec"}}}
          cronJobs:
            <<: *byName
            items: {properties: {spec: {$ref: "#/definitions/io.k8s.api.batch.v1.CronJobSpec"}}}
