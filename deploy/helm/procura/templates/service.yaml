apiVersion: v1
kind: Service
metadata:
  {{- include "procura.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "procura.selector" . | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
    {{- if .Values.metrics }}
    - { name: metrics, port: 9464, targetPort: metrics }
    {{- end }}
