# The CA injector gives the API server this Secret's ca.crt, so any issuer that fills that in will do.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: atom-operator-serving-cert
  namespace: atom-operator-system
spec:
  # Not the Secret of 0.2.0: a new pod could start with its self-signed certificate, which new webhooks never trust.
  secretName: atom-operator-webhook-tls
  dnsNames: [atom-operator-webhook-service.atom-operator-system.svc]
  privateKey: {rotationPolicy: Always}
  issuerRef: {kind: Issuer, name: atom-operator-ca-issuer}
