{{- if .Values.keda.enabled }}
{{- range $it := include "cis.workloads" . | fromJson }}
{{- if $it.scaling }}
{{- $both := list $ $it }}
{{- $settings := $it.settings }}
{{- if lt (int $it.scaling.maxReplicas) (int $it.replicas) }}
{{- fail (printf "apps.%s.scaling.maxReplicas is below its replicas" $it.name) }}
{{- end }}

{{- /* KEDA logs in as the app does, from the same Secrets. */}}
{{- $server := $it.taskQueue | empty | ternary "kafka" "temporal" }}
{{- $onKafka := eq $server "kafka" }}
{{- $references := list }}
{{- with get $it.secrets ($onKafka | ternary "KAFKA_SASL_PASSWORD" "TEMPORAL_API_KEY") }}
{{- $references = append $references (set . "parameter" ($onKafka | ternary "password" "apiKey")) }}
{{- end }}
{{- range $parameter := list "ca" "cert" "key" }}
{{- with get $settings (printf "%s_TLS_%s_FILE" $server $parameter | upper) }}
{{- $secretName := get $.Values.tlsSecrets $server | required (printf "%s needs tlsSecrets.%s" . $server) }}
{{- $references = append $references (dict "parameter" $parameter "name" $secretName "key" (base .)) }}
{{- end }}
{{- end }}
{{- $mechanism := $onKafka | ternary ($settings.KAFKA_SASL_MECHANISM | default "") "" }}
{{- $byRole := eq $mechanism "aws-msk-iam" }}
{{- if or $references $byRole }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
spec:
  {{- with $references }}
  secretTargetRef: {{ toJson . }}
  {{- end }}
  {{- if $byRole }}
  podIdentity: { provider: aws }
  {{- else if and $onKafka $settings.KAFKA_SASL_USERNAME }}
  env:
    {{- range $parameter, $name := dict "username" "KAFKA_SASL_USERNAME" "oauthTokenEndpointUri" "KAFKA_SASL_OAUTH_TOKEN_URL" "scopes" "KAFKA_SASL_OAUTH_SCOPES" "oauthExtensions" "KAFKA_SASL_OAUTH_EXTENSIONS" }}
    {{- if get $settings $name }}
    - { parameter: {{ $parameter }}, name: {{ $name }}, containerName: {{ $it.name }} }
    {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
  {{- if ne $.Values.rollout.phase "serving" }}
  {{- /* Lag grows by design now, and a worker that is added would wait behind the marker. */}}
  annotations:
    {{- if $it.stopped }}
    autoscaling.keda.sh/paused-replicas: "0"
    {{- else }}
    autoscaling.keda.sh/paused: "true"
    {{- end }}
  {{- end }}
spec:
  scaleTargetRef: { name: {{ $it.fullName }} }
  minReplicaCount: {{ int $it.replicas }}
  maxReplicaCount: {{ int $it.scaling.maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        {{- /* A backlog of zero says that the replicas keep up, not that they are idle. */}}
        scaleDown:
          stabilizationWindowSeconds: 600
          policies: [{ type: Pods, value: 1, periodSeconds: 300 }]
  triggers:
    - type: {{ $server }}
      {{- if or $references $byRole }}
      authenticationRef: { name: {{ $it.fullName }} }
      {{- end }}
      metadata:
        {{- if $onKafka }}
        {{- /* Without a topic, the lag is the sum over all that the group has committed on. */}}
        bootstrapServers: {{ nospace $settings.KAFKA_BOOTSTRAP_SERVERS | quote }}
        consumerGroup: {{ $settings.CONTENT_INTELLIGENCE_FLOW_RUNS_CONSUMER_GROUP | default "wardian-cis-flow-runs" | quote }}
        lagThreshold: {{ int $it.scaling.backlogPerReplica | quote }}
        offsetResetPolicy: earliest
        {{- /* The oldest protocol that Kafka 4 speaks. KEDA's default is older. */}}
        version: 2.1.0
        tls: {{ $settings.KAFKA_TLS_ENABLED | empty | ternary "disable" "enable" }}
        {{- $mechanisms := dict "plain" "plaintext" "scram-sha-256" "scram_sha256" "scram-sha-512" "scram_sha512" "oauthbearer" "oauthbearer" "aws-msk-iam" "oauthbearer" }}
        sasl: {{ get $mechanisms $mechanism | default "none" }}
        {{- if $byRole }}
        saslTokenProvider: aws_msk_iam
        awsRegion: {{ quote $settings.KAFKA_SASL_AWS_REGION }}
        {{- end }}
        {{- else }}
        endpoint: {{ quote $settings.TEMPORAL_ADDRESS }}
        namespace: {{ quote $settings.TEMPORAL_NAMESPACE }}
        taskQueue: {{ $it.taskQueue }}
        queueTypes: {{ eq $it.name "orchestration-worker" | ternary "workflow" "activity" }}
        targetQueueSize: {{ int $it.scaling.backlogPerReplica | quote }}
        {{- with $settings.TEMPORAL_TLS_SERVER_NAME }}
        tlsServerName: {{ quote . }}
        {{- end }}
        {{- end }}
{{- end }}
{{- end }}
{{- end }}
