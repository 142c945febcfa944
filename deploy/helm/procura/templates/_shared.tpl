{{- define "procura.selector" -}}
app.kubernetes.io/name: procura
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "procura.metadata" -}}
name: {{ .Release.Name | quote }}
labels:
  {{- include "procura.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- define "procura.confined" -}}
{ allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
{{- end }}
