apiVersion: v1
kind: ConfigMap
metadata:
  name: wiki
data:
  EDITION: first
---
apiVersion: v1
kind: Service
metadata:
  name: wiki
spec:
  selector: {app: wiki}
  ports: [{port: 80}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wiki
spec:
  selector:
    matchLabels: {app: wiki}
  template:
    metadata:
      labels: {app: wiki}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
          envFrom: [{configMapRef: {name: wiki}}]
          readinessProbe: {httpGet: {port: 80}, periodSeconds: 1, timeoutSeconds: 10}
