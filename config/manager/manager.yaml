apiVersion: apps/v1
kind: Deployment
metadata:
  name: controller-manager
  namespace: system
  labels:
    control-plane: controller-manager
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      app.kubernetes.io/name: atom-operator
      control-plane: controller-manager
  template:
    metadata:
      labels:
        app.kubernetes.io/name: atom-operator
        control-plane: controller-manager
        # It tells these pods from those that know fewer of Atom's fields.
        apps.atom/api-revision: "3"
      annotations:
        kubectl.kubernetes.io/default-container: manager
    spec:
      serviceAccountName: controller-manager
      # A Service's variables could collide with the options' ATOM_ ones.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: atom-operator
      containers:
        - name: manager
          image: controller:latest
          imagePullPolicy: IfNotPresent
          # Variables, not flags, so that an OLM Subscription can override them.
          env:
            - name: ATOM_NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - name: ATOM_MEMORY_LIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory, divisor: "1"}
            - name: ATOM_EARLIER_PODS
              value: app.kubernetes.io/name=atom-operator,control-plane=controller-manager,!apps.atom/api-revision
            - {name: ATOM_LEADER_ELECT, value: "true"}
            - {name: ATOM_METRICS_BIND_ADDRESS, value: ":8443"}
            - {name: ATOM_METRICS_SECURE, value: "true"}
          ports:
            - {name: webhook-server, containerPort: 9443}
            - {name: metrics, containerPort: 8443}
            - {name: health, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 2
            timeoutSeconds: 5
          lifecycle:
            # Keep serving until the pod is out of the webhook Service.
            preStop:
              sleep: {seconds: 5}
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          terminationMessagePolicy: FallbackToLogsOnError
