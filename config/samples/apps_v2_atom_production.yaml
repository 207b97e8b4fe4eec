apiVersion: apps.atom/v2
kind: Atom
metadata:
  name: shop
spec:
  deployment:                 # any Deployment's spec; or statefulSet
    template:
      spec:
        securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
        containers:
          - name: nginx
            image: docker.io/nginxinc/nginx-unprivileged:1.27
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
            envFrom:
              - configMapRef: {name: shop-settings}
              - configMapRef: {name: shared, optional: true}
            readinessProbe: {httpGet: {port: 8080}}
            resources: {requests: {cpu: 100m, memory: 64Mi}}
  service:                    # any Service's spec
    ports: [{port: 80, targetPort: 8080}]
  route:                      # an Ingress, or an HTTPRoute if you name a gateway
    hosts: [shop.example.com]
  configMaps:                 # released and rolled back with the pods
    - {name: shop-settings, data: {SIZE: large}}
  cronJobs:                   # in the app's image, with its config
    - {name: shop-report, schedule: "0 3 * * *", command: [printenv, SIZE]}
  serviceAccount: {}
  autoscaling: {minReplicas: 2, maxReplicas: 6}
  disruptionBudget: {}        # a drain takes one pod at a time
  upgradeable: true           # a failed rollout is undone
  reloadOnChange: true        # pods roll when the shared ConfigMap changes
