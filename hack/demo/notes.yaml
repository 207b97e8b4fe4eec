# A plain app, which the demo moves into an Atom.
apiVersion: apps/v1
kind: Deployment
metadata: {name: notes}
spec:
  replicas: 2
  selector: {matchLabels: {app: notes}}
  template:
    metadata: {labels: {app: notes}}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
          envFrom: [{configMapRef: {name: notes-settings}}]
---
apiVersion: v1
kind: Service
metadata: {name: notes}
spec:
  selector: {app: notes}
  ports: [{port: 80}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: notes-settings}
data: {THEME: dark}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: notes}
spec:
  ingressClassName: demo
  rules:
    - host: notes.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: notes, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: demo}
spec: {controller: example.com/demo}
