apiVersion: apps.atom/v1
kind: Atom
metadata:
  name: hello
spec:
  deployment:
    replicas: 1
    template:
      spec:
        securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
        containers:
          - name: nginx
            image: docker.io/nginxinc/nginx-unprivileged:1.27
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
            ports:
              - {name: http, containerPort: 8080}
  service:
    ports:
      - {port: 80, targetPort: http}
