# Paths take no wildcards, so each is given for the Deployment, the StatefulSet and the CronJobs.
nameReference:
- version: v1
  kind: ConfigMap
  fieldSpecs:
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/containers/env/valueFrom/configMapKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/containers/envFrom/configMapRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/initContainers/env/valueFrom/configMapKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/initContainers/envFrom/configMapRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/configMap/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/projected/sources/configMap/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/containers/env/valueFrom/configMapKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/containers/envFrom/configMapRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/initContainers/env/valueFrom/configMapKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/initContainers/envFrom/configMapRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/configMap/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/projected/sources/configMap/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/containers/env/valueFrom/configMapKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/containers/envFrom/configMapRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/initContainers/env/valueFrom/configMapKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/initContainers/envFrom/configMapRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/configMap/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/projected/sources/configMap/name}
- version: v1
  kind: Secret
  fieldSpecs:
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/containers/env/valueFrom/secretKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/containers/envFrom/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/initContainers/env/valueFrom/secretKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/initContainers/envFrom/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/imagePullSecrets/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/secret/secretName}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/azureFile/secretName}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/projected/sources/secret/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/csi/nodePublishSecretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/cephfs/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/cinder/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/flexVolume/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/iscsi/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/rbd/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/scaleIO/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/storageos/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/containers/env/valueFrom/secretKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/containers/envFrom/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/initContainers/env/valueFrom/secretKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/initContainers/envFrom/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/imagePullSecrets/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/secret/secretName}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/azureFile/secretName}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/projected/sources/secret/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/csi/nodePublishSecretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/cephfs/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/cinder/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/flexVolume/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/iscsi/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/rbd/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/scaleIO/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/storageos/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/containers/env/valueFrom/secretKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/containers/envFrom/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/initContainers/env/valueFrom/secretKeyRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/initContainers/envFrom/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/imagePullSecrets/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/secret/secretName}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/azureFile/secretName}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/projected/sources/secret/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/csi/nodePublishSecretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/cephfs/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/cinder/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/flexVolume/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/iscsi/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/rbd/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/scaleIO/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/storageos/secretRef/name}
  - {group: apps.atom, kind: Atom, path: spec/route/tlsSecretName}
  - {group: apps.atom, kind: Atom, path: spec/ingresses/spec/tls/secretName}
  - {group: apps.atom, kind: Atom, path: spec/serviceAccount/imagePullSecrets/name}
  - {group: apps.atom, kind: Atom, path: spec/serviceAccount/secrets/name}
- version: v1
  kind: ServiceAccount
  fieldSpecs:
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/serviceAccountName}
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/serviceAccount}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/serviceAccountName}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/serviceAccount}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/serviceAccountName}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/serviceAccount}
- version: v1
  kind: PersistentVolumeClaim
  fieldSpecs:
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/volumes/persistentVolumeClaim/claimName}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/volumes/persistentVolumeClaim/claimName}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/volumes/persistentVolumeClaim/claimName}
- group: scheduling.k8s.io
  version: v1
  kind: PriorityClass
  fieldSpecs:
  - {group: apps.atom, kind: Atom, path: spec/deployment/template/spec/priorityClassName}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/template/spec/priorityClassName}
  - {group: apps.atom, kind: Atom, path: spec/cronJobs/spec/jobTemplate/spec/template/spec/priorityClassName}
- group: storage.k8s.io
  version: v1
  kind: StorageClass
  fieldSpecs:
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/volumeClaimTemplates/spec/storageClassName}
  - {group: apps.atom, kind: Atom, path: spec/volumeClaims/spec/storageClassName}
- version: v1
  kind: PersistentVolume
  fieldSpecs:
  - {group: apps.atom, kind: Atom, path: spec/volumeClaims/spec/volumeName}
- version: v1
  kind: Service
  fieldSpecs:
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/serviceName}
# An Atom's workload and Service have its name, and are not in the build to be followed themselves.
- group: apps.atom
  kind: Atom
  fieldSpecs:
  - {group: autoscaling, kind: HorizontalPodAutoscaler, path: spec/scaleTargetRef/name}
  - {group: networking.k8s.io, kind: Ingress, path: spec/defaultBackend/service/name}
  - {group: networking.k8s.io, kind: Ingress, path: spec/rules/http/paths/backend/service/name}
  - {group: apps.atom, kind: Atom, path: spec/statefulSet/serviceName}
  - {group: apps.atom, kind: Atom, path: spec/route/service}
  - {group: apps.atom, kind: Atom, path: spec/ingresses/spec/defaultBackend/service/name}
  - {group: apps.atom, kind: Atom, path: spec/ingresses/spec/rules/http/paths/backend/service/name}
  - {group: apps.atom, kind: Atom, path: spec/httpRoutes/spec/rules/backendRefs/name}
  - {group: apps.atom, kind: Atom, path: spec/httpRoutes/spec/rules/filters/requestMirror/backendRef/name}
  - {group: apps.atom, kind: Atom, path: spec/httpRoutes/spec/rules/backendRefs/filters/requestMirror/backendRef/name}
