{{- $image := printf "%s:%s" (required "Set image.repository" .Values.image.repository) (.Values.image.tag | default .Chart.AppVersion | toString) -}}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "procura.metadata" . | nindent 2 }}
spec:
  serviceName: {{ .Release.Name | quote }}
  replicas: {{ .Values.replicas }}
  # A pod may wait for another to vouch for the database, so none waits its turn to start.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "procura.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "procura.selector" . | nindent 8 }}
    spec:
      terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
      automountServiceAccountToken: false
      # A Service named procura would otherwise add variables that look like Procura's own.
      enableServiceLinks: false
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      # A rotation writes to the keys folder, and only the server's user may read it. A mounted Secret allows neither.
      initContainers:
        - name: keys
          image: {{ $image | quote }}
          command: [sh, -c, "install -d -m 700 /data/keys && install /run/secrets/keys/* /data/keys && chmod 600 /data/keys/*"]
          securityContext: {{ include "procura.confined" . }}
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: keys, mountPath: /run/secrets/keys, readOnly: true }
      containers:
        - name: procura
          image: {{ $image | quote }}
          args: [start, --data, /data, --port, "3000"]
          env:
            - { name: PROCURA_URL, value: {{ required "Set url to the console's origin" .Values.url | quote }} }
            - { name: PROCURA_LISTEN, value: 0.0.0.0 }
            {{- if .Values.metrics }}
            - { name: PROCURA_METRICS_PORT, value: "9464" }
            {{- end }}
            {{- range .Values.secretVariables }}
            - { name: {{ . }}_FILE, value: /run/secrets/procura/{{ . }} }
            {{- end }}
            {{- range $name, $value := .Values.env }}
            {{- /* Helm reads every number as a float, and would write a million as 1e+06. */}}
            - { name: {{ $name | quote }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }} }
            {{- end }}
          ports:
            - { name: http, containerPort: 3000 }
            {{- if .Values.metrics }}
            - { name: metrics, containerPort: 9464 }
            {{- end }}
          # Without a snapshot of its own build, a server replays the log before it listens.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            failureThreshold: 360
          # Never /readyz: a restart cannot bring the database back, and would cut off payments in flight.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 3
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          securityContext: {{ include "procura.confined" . }}
          resources: {{ toJson .Values.resources }}
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: secrets, mountPath: /run/secrets/procura, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            {{- if .Values.bankClaim }}
            - { name: bank, mountPath: /data/bank }
            {{- end }}
      volumes:
        - name: keys
          secret: { secretName: {{ .Values.keysSecret | quote }}, defaultMode: 288 } # 0440
        - name: secrets
          secret: { secretName: {{ .Values.secret | quote }}, defaultMode: 288 }
        - { name: tmp, emptyDir: {} }
        {{- with .Values.bankClaim }}
        - name: bank
          persistentVolumeClaim: { claimName: {{ . | quote }} }
        {{- end }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.storage.className }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: { storage: {{ .Values.storage.size | quote }} }
