# A web tier with its account, config and a nightly job, and a store with a volume.
# The claim needs a default StorageClass, or a PersistentVolume that fits it.
# To write to most volumes, the store also needs an fsGroup. OpenShift gives it one, and refuses any other.
apiVersion: apps.atom/v2
kind: Atom
metadata:
  name: notes
spec:
  upgradeable: true           # a failed rollout is undone, config and all
  deployment:
    replicas: 2
    progressDeadlineSeconds: 60
    template:
      spec:
        securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
        containers:
          - name: nginx
            image: docker.io/nginxinc/nginx-unprivileged:1.27
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
            envFrom:
              - configMapRef: {name: notes-settings}
            ports:
              - {name: http, containerPort: 8080}
            readinessProbe:
              httpGet: {port: http}
  service:
    ports: [{name: http, port: 80, targetPort: http}]
  serviceAccount: {}
  configMaps:
    - name: notes-settings
      data: {COLOUR: blue}
  cronJobs:
    - name: notes-report
      schedule: "0 3 * * *"
      command: [sh, -c, echo "the colour is $COLOUR"]
  ingresses:
    - name: notes
      spec:
        rules:
          - host: notes.example.com
            http:
              paths:
                - {path: /, pathType: Prefix, backend: {service: {name: notes, port: {name: http}}}}
---
apiVersion: apps.atom/v2
kind: Atom
metadata:
  name: notes-store
spec:
  upgradeable: true
  statefulSet:
    replicas: 1
    progressDeadlineSeconds: 60
    template:
      spec:
        securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
        containers:
          - name: nginx
            image: docker.io/nginxinc/nginx-unprivileged:1.27
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
            ports:
              - {name: http, containerPort: 8080}
            readinessProbe:
              httpGet: {port: http}
            volumeMounts:
              - {name: data, mountPath: /data}
        volumes:
          - name: data
            persistentVolumeClaim: {claimName: notes-data}
  headlessService: {}
  volumeClaims:               # never deleted
    - name: notes-data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
