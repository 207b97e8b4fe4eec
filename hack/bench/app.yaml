# A whole app. NAME stands for its name.
apiVersion: apps.atom/v2
kind: Atom
metadata:
  name: NAME
  namespace: default
spec:
  deployment:
    template:
      metadata:
        labels: {app.kubernetes.io/name: NAME, app.kubernetes.io/part-of: shop}
      spec:
        containers:
          - name: app
            image: nginx:1.27
            envFrom:
              - configMapRef: {name: NAME-settings}
            ports:
              - {name: http, containerPort: 80}
            readinessProbe: {httpGet: {port: http}}
            resources: {requests: {cpu: 20m, memory: 64Mi}}
  serviceAccount: {}
  configMaps:
    - name: NAME-settings
      data: {COLOUR: blue, SIZE: large}
  service:
    ports: [{name: http, port: 80}]
  route:
    hosts: [NAME.example.com]
    ingressClassName: public
  autoscaling: {minReplicas: 2, maxReplicas: 6}
  disruptionBudget: {}
