# Copy production.env to .env in this folder and fill it in. docs/operate/deployment.md has the rest.
name: cis

# Every app reads all of .env. This list takes the secrets away again, and each service names those it gets back.
x-common-but-store: &common-but-store
  HTTP_HOST: 0.0.0.0
  HTTP_PORT: '8080'
  CIS_QUIESCE_MARKER_PATH: /run/quiesce/marker
  TEMPORAL_API_KEY: ${TEMPORAL_API_KEY:-}
  TEMPORAL_PAYLOAD_KEYS: ${TEMPORAL_PAYLOAD_KEYS:-}
  OTEL_EXPORTER_OTLP_HEADERS: ${OTEL_EXPORTER_OTLP_HEADERS:-}
  CIS_INTERNAL_API_TOKEN: ''
  CIS_TENANT_API_TOKENS: ''
  CONTROL_PLANE_FENCE_TOKEN: ''
  FLOW_CANCELLATION_KEYS: ''
  FLOW_INTENT_KEYS: ''
  GROQ_API_KEY: ''
  KAFKA_SASL_PASSWORD: ''
  LINK_OEMBED_ENDPOINTS: ''
  OPENROUTER_API_KEY: ''
  SECONDARY_PROVIDER_API_KEY: ''
  WAHA_API_KEY: ''
x-common: &common
  <<: *common-but-store
  FLOW_ARTIFACTS_SECRET_ACCESS_KEY: ''
  FLOW_ARTIFACT_SIGNING_KEYS: ''

x-secrets:
  - &api-tokens
    CIS_INTERNAL_API_TOKEN: ${CIS_INTERNAL_API_TOKEN:-}
    CIS_TENANT_API_TOKENS: ${CIS_TENANT_API_TOKENS:-}
  - &fingerprints
    FLOW_INTENT_KEYS: ${FLOW_INTENT_KEYS:-}
  - &kafka
    KAFKA_SASL_PASSWORD: ${KAFKA_SASL_PASSWORD:-}
  - &store
    FLOW_ARTIFACTS_SECRET_ACCESS_KEY: ${FLOW_ARTIFACTS_SECRET_ACCESS_KEY:-}
    FLOW_ARTIFACT_SIGNING_KEYS: ${FLOW_ARTIFACT_SIGNING_KEYS:-}
  - &models
    OPENROUTER_API_KEY: ${OPENROUTER_API_KEY:-}
    SECONDARY_PROVIDER_API_KEY: ${SECONDARY_PROVIDER_API_KEY:-}
  - &speech
    GROQ_API_KEY: ${GROQ_API_KEY:-}
  - &media-server
    WAHA_API_KEY: ${WAHA_API_KEY:-}

x-mounts:
  # The folder and not the file, which comes and goes.
  - &marker
    type: bind
    source: ${CIS_QUIESCE_DIRECTORY:-./quiesce}
    target: /run/quiesce
    read_only: true
    bind: { create_host_path: false }
  - &temporal-tls ./tls/temporal:/run/tls/temporal:ro
  - &kafka-tls ./tls/kafka:/run/tls/kafka:ro

x-container: &container
  env_file: .env
  user: '10001:10001'
  read_only: true
  tmpfs: ['/tmp:size=64m,mode=1777']
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  pids_limit: 1024
  mem_limit: 2g
  logging:
    driver: local

x-app: &app
  <<: *container
  restart: unless-stopped
  volumes: [*marker, *temporal-tls]
  depends_on:
    provision: { condition: service_completed_successfully }
  # Liveness. An app behind the marker is not ready, and `up --wait` has to pass before the marker may go.
  healthcheck:
    test: [CMD, node, /app/health-check.mjs]
    interval: 15s
    timeout: 10s
    retries: 4
    start_period: 60s

# Compose cannot add, so each stop grace is written out: the drain budget and 30 s. `cis rollout --check` compares them.
x-worker: &worker
  <<: *app
  stop_grace_period: ${CIS_WORKER_STOP_GRACE_SECONDS:-340}s
x-worker-drain: &worker-drain
  TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: ${TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS:-310}

# Downloads lie in memory, so that no child's media reaches the host's disk.
x-media-worker: &media-worker
  <<: *worker
  # This gives them the store's secrets, or takes those away.
  extends:
    file: compose.media-store.yaml
    service: MEDIA_RESULT_ARTIFACTS_ENABLED-${MEDIA_RESULT_ARTIFACTS_ENABLED:-false}
  tmpfs: ['/tmp:size=3g,mode=1777']
  mem_limit: 4g

services:
  provision:
    <<: *container
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/cli:${CIS_IMAGE_TAG:-local}
    command: [provision, --partitions, '${CIS_TOPIC_PARTITIONS:-6}']
    volumes: [*temporal-tls, *kafka-tls]
    environment:
      <<: [*kafka, *store, *common]
      CIS_TOPIC_RETENTION_DAYS: ${CIS_TOPIC_RETENTION_DAYS:-7}
      CIS_QUIESCE_MARKER_PATH: ''
      TEMPORAL_PAYLOAD_KEYS: ''
      OTEL_EXPORTER_OTLP_HEADERS: ''

  broker:
    <<: *app
    profiles: [broker]
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/broker:${CIS_IMAGE_TAG:-local}
    volumes: [*marker, *temporal-tls, *kafka-tls]
    stop_grace_period: ${CIS_BROKER_STOP_GRACE_SECONDS:-990}s
    environment:
      <<: [*kafka, *store, *fingerprints, *common]
      CONTROL_PLANE_FENCE_TOKEN: ${CONTROL_PLANE_FENCE_TOKEN:-}
      BROKER_RESULT_TIMEOUT_SECONDS: ${BROKER_RESULT_TIMEOUT_SECONDS:-900}
      BROKER_SPLIT_RESULT_TIMEOUT_SECONDS: ${BROKER_SPLIT_RESULT_TIMEOUT_SECONDS:-900}
      BROKER_GRACEFUL_SHUTDOWN_SECONDS: ${BROKER_GRACEFUL_SHUTDOWN_SECONDS:-960}

  cancellation-worker:
    <<: *app
    profiles: [broker]
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/cancellation-worker:${CIS_IMAGE_TAG:-local}
    volumes: [*marker, *temporal-tls, *kafka-tls]
    stop_grace_period: ${CIS_CANCELLATION_STOP_GRACE_SECONDS:-60}s
    environment:
      <<: [*kafka, *store, *common]
      FLOW_CANCELLATION_KEYS: ${FLOW_CANCELLATION_KEYS:-}
      FLOW_CANCELLATION_GRACEFUL_SHUTDOWN_SECONDS: ${FLOW_CANCELLATION_GRACEFUL_SHUTDOWN_SECONDS:-30}

  analyze-api:
    <<: *app
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/analyze-api:${CIS_IMAGE_TAG:-local}
    ports: ['${CIS_ANALYZE_API_LISTEN:-127.0.0.1:8080}:8080']
    stop_grace_period: 30s
    environment:
      <<: [*api-tokens, *store, *common]

  prompt-lab-api:
    <<: *app
    profiles: [prompt-lab]
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/prompt-lab-api:${CIS_IMAGE_TAG:-local}
    ports: ['${CIS_PROMPT_LAB_LISTEN:-127.0.0.1:8081}:8080']
    stop_grace_period: 30s
    environment:
      <<: [*api-tokens, *store, *models, *fingerprints, *common]
      CIS_PROMPT_LAB_REPOSITORY: s3

  orchestration-worker:
    <<: *app
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/orchestration-worker:${CIS_IMAGE_TAG:-local}
    stop_grace_period: 60s
    environment:
      <<: *common
      TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: '30'

  text-worker:
    <<: *worker
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/text-worker:${CIS_IMAGE_TAG:-local}
    tmpfs: ['/tmp:size=512m,mode=1777']
    mem_limit: 4g
    environment:
      <<: [*store, *models, *worker-drain, *common]
      LINK_OEMBED_ENDPOINTS: ${LINK_OEMBED_ENDPOINTS:-}
      # It opens links in chat text, and never a media URL.
      WAHA_MEDIA_URL_PREFIX: ''

  report-split-worker:
    <<: *app
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/report-split-worker:${CIS_IMAGE_TAG:-local}
    stop_grace_period: ${CIS_SPLIT_WORKER_STOP_GRACE_SECONDS:-2430}s
    environment:
      <<: [*store, *models, *common]
      TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: ${CIS_SPLIT_WORKER_DRAIN_SECONDS:-2400}

  audio-worker:
    <<: *media-worker
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/audio-worker:${CIS_IMAGE_TAG:-local}
    environment:
      <<: [*speech, *media-server, *worker-drain, *common-but-store]

  vision-worker:
    <<: *media-worker
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/vision-worker:${CIS_IMAGE_TAG:-local}
    environment:
      <<: [*models, *media-server, *worker-drain, *common-but-store]

  video-worker:
    <<: *media-worker
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/video-worker:${CIS_IMAGE_TAG:-local}
    environment:
      <<: [*models, *speech, *media-server, *worker-drain, *common-but-store]

  document-worker:
    <<: *media-worker
    image: ${CIS_IMAGE_REPOSITORY:-wardian-cis}/document-worker:${CIS_IMAGE_TAG:-local}
    environment:
      <<: [*models, *media-server, *worker-drain, *common-but-store]
