# Kafka, Temporal and S3 for a trial: one node each, without TLS or replicas. trial.sh switches this file on.
x-server: &server
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-check: &check
  interval: 5s
  timeout: 5s
  retries: 3
  start_period: 120s

services:
  provision:
    depends_on:
      kafka: { condition: service_healthy }
      temporal: { condition: service_healthy }
      s3: { condition: service_healthy }

  kafka:
    <<: *server
    image: apache/kafka:4.4.0
    volumes: ['kafka:/var/lib/kafka/data']
    environment:
      KAFKA_NODE_ID: '1'
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: '1'
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    healthcheck:
      <<: *check
      test: [CMD, bash, -c, ': </dev/tcp/127.0.0.1/9092']

  temporal:
    <<: *server
    image: temporalio/temporal:1.7.0
    command: [server, start-dev, --headless, --ip, 0.0.0.0, --db-filename, /home/temporal/temporal.db]
    volumes: ['temporal:/home/temporal']
    # For `cis rollout`, which counts the running workflows from the host.
    ports: ['127.0.0.1:7233:7233']
    healthcheck:
      <<: *check
      test: [CMD, temporal, operator, cluster, health]

  s3:
    <<: *server
    image: bitnamilegacy/minio:2025.7.23-debian-12-r5
    entrypoint: [minio]
    command: [server, --certs-dir, /tmp/certs, /bitnami/minio/data]
    volumes: ['s3:/bitnami/minio/data']
    environment:
      MINIO_ROOT_USER: ${FLOW_ARTIFACTS_ACCESS_KEY_ID:?}
      MINIO_ROOT_PASSWORD: ${FLOW_ARTIFACTS_SECRET_ACCESS_KEY:?}
      MINIO_BROWSER: 'off'
      MINIO_UPDATE: 'off'
    healthcheck:
      <<: *check
      test: [CMD, bash, -c, ': </dev/tcp/127.0.0.1/9000']

volumes:
  kafka:
  temporal:
  s3:
