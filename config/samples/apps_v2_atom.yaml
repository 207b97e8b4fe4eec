apiVersion: apps.atom/v2
kind: Atom
metadata:
  name: web
spec:
  upgradeable: true
  deployment:
    replicas: 2
    selector:
      matchLabels: {app: web}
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
              httpGet: {path: /, port: http}
            resources:
              requests: {cpu: 100m, memory: 64Mi}
  service:
    type: NodePort
    ports:
      - {name: http, port: 80, targetPort: http}
