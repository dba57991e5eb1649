{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- /* Each of these would otherwise fail only later, and quietly. */}}
{{- $needs := dict "CONTROL_PLANE_FENCE_URL" "controlPlane" "KAFKA_SASL_OAUTH_TOKEN_URL" "kafkaTokens" "MEDIA_ALLOWED_PRIVATE_HOSTS" "mediaServers" "OTEL_EXPORTER_OTLP_ENDPOINT" "telemetry" "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT" "telemetry" }}
{{- if and .Values.monitoring.podMonitor (not $policy.scrapers) }}
{{- fail "monitoring.podMonitor needs a peer in networkPolicy.scrapers" }}
{{- end }}
{{- range $it := include "cis.workloads" . | fromJson }}
{{- $both := list $ $it }}
{{- range $setting, $use := $needs }}
{{- if and (get $it.settings $setting) (has $use $it.uses) (not (get $policy.egress $use)) }}
{{- fail (printf "%s needs a rule in networkPolicy.egress.%s" $setting $use) }}
{{- end }}
{{- end }}
{{- $peers := $it.job | empty | ternary $policy.scrapers list }}
{{- if has "apiTokens" $it.uses }}{{ $peers = concat $peers $policy.apiClients }}{{ end }}
{{- $rules := list }}
{{- range $use := prepend $it.uses "dns" }}
{{- $rules = concat $rules (get $policy.egress $use | default list) }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
  {{- if $it.job }}
  annotations:
    {{- include "cis.hookBeforeJobs" $ | nindent 4 }}
  {{- end }}
spec:
  podSelector:
    matchLabels:
      {{- include "cis.selector" $both | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- /* A rule with an empty `from` would let everybody in. */}}
  {{- with $peers }}
  ingress:
    - ports: [{ port: 8080 }]
      from: {{ toJson . }}
  {{- end }}
  egress:
    {{- uniq $rules | toYaml | nindent 4 }}
{{- if and (has "awsCredentials" $it.uses) $policy.egress.awsCredentials ($.Capabilities.APIVersions.Has "cilium.io/v2/CiliumNetworkPolicy") }}
{{- /* To Cilium the agent is the node itself, which no ipBlock matches. */}}
---
apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
  {{- if $it.job }}
  annotations:
    {{- include "cis.hookBeforeJobs" $ | nindent 4 }}
  {{- end }}
spec:
  endpointSelector:
    matchLabels:
      {{- include "cis.selector" $both | nindent 6 }}
  egress:
    - toEntities: [host]
      toPorts: [{ ports: [{ port: "80", protocol: TCP }] }]
{{- end }}
{{- end }}
{{- end }}
