apiVersion: apps/v1
kind: Deployment
metadata:
  name: atom-operator-controller-manager
  namespace: atom-operator-system
spec:
  template:
    spec:
      containers:
        - name: manager
          volumeMounts:
            - {name: serving-cert, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
      volumes:
        - name: serving-cert
          secret: {secretName: atom-operator-webhook-tls}
