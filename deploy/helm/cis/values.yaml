# docs/operate/deployment.md explains the chart, and docs/reference/settings.md each setting.

image:
  # Each app's image is <repository>/<app>:<tag>.
  repository: wardian-cis
  tag: local
  pullPolicy: IfNotPresent
  pullSecrets: []

# For every app. Add KAFKA_BOOTSTRAP_SERVERS, TEMPORAL_ADDRESS, FLOW_ARTIFACTS_ENDPOINT, and either
# FLOW_ARTIFACTS_ACCESS_KEY_ID or FLOW_ARTIFACTS_USE_ROLE. A test keeps these equal to deploy/production.env.
settings:
  BROKER_KAFKA_MAX_POLL_RECORDS: 64
  CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS: content-intelligence.flow-runs.v1,content-intelligence.flow-runs.v2,content-intelligence.flow-runs.v3,content-intelligence.flow-runs.v4,content-intelligence.flow-runs.v5
  TEMPORAL_NAMESPACE: wardian-cis
  BROKER_KAFKA_RESULT_REFS_ENABLED: true
  FLOW_ARTIFACT_V2_EMIT_ENABLED: true
  FLOW_CANCELLATION_ENABLED: true
  CONTENT_TRUST_EVALUATOR_ENABLED: true
  REPORT_SAFETY_NET: true

# Where each secret setting lies: the `name` of an existing Secret, and a `key` unless it is the setting's name.
# Set one to null to go without it.
secrets:
  CIS_INTERNAL_API_TOKEN: { name: cis }
  FLOW_ARTIFACTS_SECRET_ACCESS_KEY: { name: cis }
  FLOW_ARTIFACT_SIGNING_KEYS: { name: cis }
  FLOW_CANCELLATION_KEYS: { name: cis }
  FLOW_INTENT_KEYS: { name: cis }
  GROQ_API_KEY: { name: cis }
  OPENROUTER_API_KEY: { name: cis }
  TEMPORAL_PAYLOAD_KEYS: { name: cis }

# Existing Secrets with PEM files, mounted at /run/tls/kafka, /run/tls/temporal and /run/tls/telemetry.
tlsSecrets: {}

# An existing ConfigMap, mounted at /run/files, for a setting that names a file, such as REPORT_CRISIS_LINES_FILE.
filesConfigMap: ''

# What `apps`, `provision` and the barrier's job start from.
defaults:
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 2Gi }
  # In memory, and counted against the limit, so that no child's media reaches a node's disk.
  tmpSize: 64Mi
  settings: {}
  secrets: {}
  serviceAccountAnnotations: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

# With KEDA, `replicas` is the least, and one replica is added for each `backlogPerReplica` that waits.
apps:
  broker:
    enabled: true
    replicas: 2
    scaling: { maxReplicas: 6, backlogPerReplica: 64 }
  cancellation-worker:
    enabled: true
    replicas: 2
  analyze-api:
    enabled: true
    replicas: 2
  # For development. Switching it on sets DEV_MODE and ENABLE_CIS_PROMPT_LAB on every app.
  prompt-lab-api:
    enabled: false
    replicas: 1
  orchestration-worker:
    enabled: true
    replicas: 2
    scaling: { maxReplicas: 6, backlogPerReplica: 50 }
  text-worker:
    enabled: true
    replicas: 2
    scaling: { maxReplicas: 10, backlogPerReplica: 32 }
    resources: { limits: { memory: 4Gi } }
    tmpSize: 512Mi
  report-split-worker:
    enabled: true
    replicas: 1
    scaling: { maxReplicas: 4, backlogPerReplica: 1 }
  audio-worker:
    enabled: true
    replicas: 1
    scaling: { maxReplicas: 6, backlogPerReplica: 16 }
    resources: { limits: { memory: 4Gi } }
    tmpSize: 3Gi
  vision-worker:
    enabled: true
    replicas: 1
    scaling: { maxReplicas: 6, backlogPerReplica: 50 }
    resources: { limits: { memory: 4Gi } }
    tmpSize: 3Gi
  video-worker:
    enabled: true
    replicas: 1
    scaling: { maxReplicas: 6, backlogPerReplica: 8 }
    resources: { limits: { memory: 4Gi } }
    tmpSize: 3Gi
  document-worker:
    enabled: true
    replicas: 1
    scaling: { maxReplicas: 6, backlogPerReplica: 4 }
    resources: { limits: { memory: 4Gi } }
    tmpSize: 3Gi

# `cis provision`, before each install and upgrade. It also takes `replicationFactor`.
provision:
  enabled: true
  partitions: 6
  # Of Temporal's closed runs.
  retentionDays: 30
  # Of the topics that carry chats, existing ones too. With null, their retention is left as it is.
  topicRetentionDays: 7

# For a change that old and new apps cannot share. ../rollout.sh takes a release through the phases:
# serving, quiesced, closed, replacing, serving. A barrier that fails leads to stopped.
rollout:
  phase: serving
  # A kubelet may take over a minute to show the marker to its pods.
  stableSeconds: 120
  drainTimeoutSeconds: 43200

networkPolicy:
  enabled: true
  # Peers that may call the two APIs.
  apiClients:
    - podSelector: {}
  # Peers that may read /metrics of every app. The APIs serve it on the port of their routes.
  scrapers: []
  # Egress rules, given to the apps that use each. A rule without `to` allows its ports anywhere: narrow it.
  egress:
    dns:
      - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    kafka:
      - ports: [{ port: 9092, endPort: 9098 }]
    temporal:
      - ports: [{ port: 7233 }]
    store:
      - ports: [{ port: 443 }, { port: 9000 }]
    # EKS Pod Identity's agent, for the apps that take an AWS role.
    awsCredentials:
      - ports: [{ port: 80 }]
        to: [{ ipBlock: { cidr: 169.254.170.23/32 } }, { ipBlock: { cidr: 'fd00:ec2::23/128' } }]
    # The issuer of Kafka's tokens, with KAFKA_SASL_OAUTH_TOKEN_URL.
    kafkaTokens: []
    telemetry: []
    controlPlane: []
    mediaServers: []
    models: &providers
      - ports: [{ port: 443 }]
        to: &public-addresses
          - ipBlock:
              cidr: 0.0.0.0/0
              except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
          - ipBlock: { cidr: '2000::/3' }
    speech: *providers
    # Links in chat text, and media on public hosts.
    web:
      - ports: [{ port: 80 }, { port: 443 }]
        to: *public-addresses

# Needs KEDA 2.18 or later. An earlier one ignores TEMPORAL_TLS_SERVER_NAME.
keda:
  enabled: false

monitoring:
  # These two need the Prometheus Operator, whose selectors `labels` is there to meet.
  podMonitor: false
  # --set-file monitoring.alerts=deploy/monitoring/alerts.yml
  alerts: ''
  labels: {}
  # --set-file monitoring.dashboard=deploy/monitoring/dashboard.json, for Grafana's sidecar
  dashboard: ''
