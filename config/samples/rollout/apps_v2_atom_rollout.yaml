# Change its image, and watch `kubectl get at news`.
apiVersion: apps.atom/v2
kind: Atom
metadata:
  name: news
spec:
  deployment:
    replicas: 4
    template:
      spec:
        securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
        containers:
          - name: nginx
            image: docker.io/nginxinc/nginx-unprivileged:1.27
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
            readinessProbe: {httpGet: {port: 8080}}
            lifecycle: {preStop: {sleep: {seconds: 5}}}
  service:
    ports: [{port: 80, targetPort: 8080}]
  rollout:
    before: {command: [nginx, -t]}
    canary:
      steps:
        - {weight: 20, pause: 1m}
        - {weight: 50}        # waits for `kubectl atom promote news`
      check: {command: [sh, -c, "curl -fsS http://$CANARY_ADDRESS/"]}
  upgradeable: true
