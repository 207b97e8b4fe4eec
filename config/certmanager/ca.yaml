apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: atom-operator-selfsigned-issuer
  namespace: atom-operator-system
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: atom-operator-ca
  namespace: atom-operator-system
spec:
  isCA: true
  commonName: atom-operator-ca
  secretName: atom-operator-ca
  duration: 87600h # ten years
  # With the same key and name, a renewed CA and the one before it verify each other's certificates.
  privateKey: {algorithm: ECDSA, rotationPolicy: Never}
  issuerRef: {kind: Issuer, name: atom-operator-selfsigned-issuer}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: atom-operator-ca-issuer
  namespace: atom-operator-system
spec:
  ca: {secretName: atom-operator-ca}
