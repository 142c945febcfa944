# docs/operating/kubernetes.md says how to install this.

image:
  # Required. No image is published: build the Dockerfile and push it to your own registry.
  repository: ""
  # The default is the chart's appVersion.
  tag: ""
imagePullSecrets: []

# Required. The console's origin, as it was given to `procura init`.
url: ""

replicas: 2

# A Secret made from the keys/ folder that `procura init` wrote.
keysSecret: procura-keys

# A Secret, and those of its keys that the server reads. Each is the name of a variable, and is given as a file.
secret: procura
secretVariables: [DATABASE_URL]

# Further settings, such as OTEL_EXPORTER_OTLP_ENDPOINT.
env:
  NODE_OPTIONS: --max-old-space-size=1536

# 5 s for the Service to forget the pod, 10 s for requests under way, 50 s for the slowest connector that can be
# configured, and time to have the log cosigned.
terminationGracePeriodSeconds: 90

# Each replica's own data folder, which holds its witness's memory.
storage:
  size: 1Gi
  className: ""

# For an ISO 20022 connector: a ReadWriteMany claim that all replicas and your transfer software share.
bankClaim: ""

metrics: false

ingress:
  enabled: false
  className: ""
  tlsSecret: ""
  # It must allow answers that take 60 s, and uploads of 200 MB.
  annotations: {}

resources:
  requests: { cpu: 500m, memory: 1Gi }
  limits: { memory: 2Gi }

nodeSelector: {}
tolerations: []
