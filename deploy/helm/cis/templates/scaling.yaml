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
{{- if $references }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
spec:
  secretTargetRef: {{ toJson $references }}
  {{- if and $onKafka $settings.KAFKA_SASL_USERNAME }}
  env:
    - { parameter: username, name: KAFKA_SASL_USERNAME, containerName: {{ $it.name }} }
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
    autoscaling.keda.sh/paused: "true"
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
      {{- if $references }}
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
        {{- $mechanisms := dict "plain" "plaintext" "scram-sha-256" "scram_sha256" "scram-sha-512" "scram_sha512" }}
        sasl: {{ get $mechanisms ($settings.KAFKA_SASL_MECHANISM | default "") | default "none" }}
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
