#!/bin/sh
# Replaces every app of a release at a moment when no workflow runs. docs/operate/deployment.md has the steps.
set -eu

if [ $# -lt 2 ]; then
  echo "Usage: $0 <namespace> <release> [the new release's values, as options of helm upgrade]" >&2
  exit 64
fi
namespace=$1 release=$2
shift 2
chart=$(dirname "$0")/cis
# The barrier's own limit is rollout.drainTimeoutSeconds, a week at most. Helm must not give up before it.
patience=170h
launchers="app.kubernetes.io/instance=$release,app.kubernetes.io/component in (broker,cancellation-worker,analyze-api,prompt-lab-api)"

upgrade() {
  helm upgrade "$release" "$chart" --namespace "$namespace" --timeout "$patience" "$@" >/dev/null
}

# With the values that are deployed, a barrier counts where the old apps work.
enter() {
  echo "Phase: $1" >&2
  upgrade --reuse-values --set "rollout.phase=$1"
}

launchers_end() {
  while pods=$(kubectl get pods --namespace "$namespace" --selector "$launchers" --output name \
    --field-selector status.phase!=Succeeded,status.phase!=Failed); do
    [ -n "$pods" ] || return 0
    sleep 2
  done
  return 1
}

fail_closed() {
  echo 'No stable zero of running workflows was proven, so all apps are told to stop.' >&2
  enter stopped || echo 'That failed too. Scale the deployments to zero by hand.' >&2
  echo "To serve again: helm upgrade $release $chart --namespace $namespace --reuse-values --set rollout.phase=serving" >&2
  exit 1
}

helm template "$release" "$chart" --namespace "$namespace" "$@" >/dev/null
enter quiesced
# Each entry into `closed` waits for a stable zero. A request that was taken in just before the marker may
# start its workflow after the first, so the count is made again once the launchers have ended.
{ enter closed && launchers_end && enter closed; } || fail_closed
echo 'Phase: replacing' >&2
upgrade --reset-values "$@" --set rollout.phase=replacing || fail_closed
echo 'Phase: serving' >&2
if ! upgrade --reset-values "$@" --set rollout.phase=serving --wait --timeout 15m; then
  # A broker whose workers never poll would answer each request with a timeout.
  upgrade --reset-values "$@" --set rollout.phase=quiesced
  echo 'The new release did not come up, and is quiesced. Run again, with corrected values or the previous ones.' >&2
  exit 5
fi
