apiVersion: apps.atom/v2
kind: Atom
metadata:
  name: {{ .Release.Name }}
spec:
  upgradeable: true
  configMaps:
    - name: {{ .Release.Name }}-page
      data:
        index.html: {{ .Values.greeting | quote }}
  service:
    ports: [{port: 80}]
  deployment:
    progressDeadlineSeconds: {{ .Values.progressDeadlineSeconds }}
    template:
      spec:
        volumes:
          - {name: page, configMap: {name: {{ .Release.Name }}-page}}
        containers:
          - name: nginx
            image: {{ .Values.image | quote }}
            volumeMounts: [{name: page, mountPath: /usr/share/nginx/html}]
            readinessProbe: {httpGet: {port: 80}, periodSeconds: 1, timeoutSeconds: 10}
