# It needs the CRDs of the Gateway API and of the Prometheus Operator.
apiVersion: apps.atom/v2
kind: Atom
metadata:
  name: blog
spec:
  deployment:
    template:
      spec:
        securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
        containers:
          - name: nginx
            image: docker.io/nginxinc/nginx-unprivileged:1.27
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
            ports:
              - {name: http, containerPort: 8080}
  serviceMetadata: {name: blog-svc}
  service:
    ports: [{port: 80, targetPort: http}]
  extraServices:
    - name: archive           # its endpoints are kept by hand
      exactName: true
      noSelector: true
      spec: {ports: [{port: 8080}]}
  httpRoutes:
    - name: blog
      spec:
        parentRefs: [{name: public, namespace: edge}]
        hostnames: [blog.example.com]
        rules:
          - matches: [{path: {value: /archive}}]
            backendRefs: [{name: archive, port: 8080}]
          - backendRefs: [{name: blog-svc, port: 80}]
  monitor: {port: http, path: /metrics, interval: 30s}
