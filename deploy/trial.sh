#!/bin/sh
# Writes .env for a trial: production.env, the servers of compose.trial.yaml, and new secrets.
set -eu
cd "$(dirname "$0")"

if [ -e .env ]; then
  echo "$PWD/.env exists, and its keys may be in use. Move it away first." >&2
  exit 1
fi

secret() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }

umask 077
cat production.env - >.env <<END

# The trial. These lines override those above.
COMPOSE_FILE=compose.yaml:compose.trial.yaml
COMPOSE_PROFILES=broker
KAFKA_BOOTSTRAP_SERVERS=kafka:9092
TEMPORAL_ADDRESS=temporal:7233
FLOW_ARTIFACTS_ENDPOINT=http://s3:9000
FLOW_ARTIFACTS_ACCESS_KEY_ID=trial
FLOW_ARTIFACTS_SECRET_ACCESS_KEY=$(secret)
CIS_INTERNAL_API_TOKEN=$(secret)
TEMPORAL_PAYLOAD_KEYS=trial-1:$(secret)
FLOW_INTENT_KEYS=trial-1:$(secret)
FLOW_ARTIFACT_SIGNING_KEYS=trial-1:$(secret)
FLOW_CANCELLATION_KEYS=trial-1:$(secret)
END
echo "Wrote $PWD/.env. Put your OPENROUTER_API_KEY into it, then run there: docker compose up --wait"
