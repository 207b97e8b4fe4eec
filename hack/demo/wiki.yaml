# A plain app, which the demo moves into an Atom.
apiVersion: apps/v1
kind: Deployment
metadata: {name: wiki}
spec:
  replicas: 2
  selector: {matchLabels: {app: wiki}}
  template:
    metadata: {labels: {app: wiki}}
    spec:
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: nginx
          image: docker.io/nginxinc/nginx-unprivileged:1.27
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          envFrom: [{configMapRef: {name: wiki-settings}}]
---
apiVersion: v1
kind: Service
metadata: {name: wiki}
spec:
  selector: {app: wiki}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: wiki-settings}
data: {THEME: dark}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: wiki}
spec:
  ingressClassName: demo
  rules:
    - host: wiki.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: wiki, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: demo}
spec: {controller: example.com/demo}
