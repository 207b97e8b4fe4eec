# An app that leaves out every field that the API server has a default for, and sets others beside them.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  labels: {team: sales}
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec:
      serviceAccountName: shop
      imagePullSecrets: [{name: registry}]
      initContainers:
        - {name: wait, image: "registry.example.com:5000/wait"}
      containers:
        - name: app
          image: shop:1
          ports: [{name: http, containerPort: 8080}]
          env:
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
          envFrom: [{configMapRef: {name: settings}}, {configMapRef: {name: shared}}]
          readinessProbe: {httpGet: {port: http}, periodSeconds: 5}
          livenessProbe: {grpc: {port: 9000}}
          lifecycle: {preStop: {httpGet: {port: http}}}
        - {name: proxy, image: "proxy:latest", imagePullPolicy: IfNotPresent}
      volumes:
        - {name: config, configMap: {name: settings}}
        - {name: key, secret: {secretName: key, optional: true}}
        - {name: host, hostPath: {path: /tmp}}
        - {name: about, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 1
  serviceName: db
  updateStrategy: {type: RollingUpdate, rollingUpdate: {}}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
        - {name: db, image: "db:1", envFrom: [{configMapRef: {name: shared}}]}
      volumes: [{name: backups, persistentVolumeClaim: {claimName: backups}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop}
secrets: [{name: key}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {SIZE: large}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: shared}
data: {REGION: north}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: backups}
spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {clusterIP: None, selector: {app: db}}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec: {type: LoadBalancer, sessionAffinity: ClientIP, selector: {app: shop}, ports: [{port: 8080}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  maxReplicas: 4
  behavior: {scaleDown: {stabilizationWindowSeconds: 60}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: shop}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: shop}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  rules:
    - host: shop.example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: shop, port: {number: 8080}}}}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop}
spec:
  parentRefs: [{name: edge}]
  rules:
    - matches: [{path: {value: /admin}, headers: [{name: role, value: admin}]}]
      backendRefs: [{name: shop, port: 8080}]
    - backendRefs: [{name: shop, port: 8080}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "@yearly"
  jobTemplate:
    spec:
      template:
        spec:
          serviceAccountName: shop
          restartPolicy: Never
          containers: [{name: report, image: "shop:1"}]
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: db}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}
  maxReplicas: 2
  targetCPUUtilizationPercentage: 70
