{{- $monitoring := .Values.monitoring }}
{{- $name := include "cis.name" . }}
{{- $selector := include "cis.releaseSelector" . | fromYaml }}
{{- $labels := merge dict $selector $monitoring.labels }}
{{- if $monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ quote $name }}
  labels: {{ toJson $labels }}
spec:
  selector:
    matchLabels: {{ toJson $selector }}
  podMetricsEndpoints:
    - { port: http, path: /metrics }
{{- end }}
{{- with $monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ quote $name }}
  labels: {{ toJson $labels }}
spec:
  groups:
    {{- (fromYaml .).groups | required "monitoring.alerts must be the content of a Prometheus rules file" | toYaml | nindent 4 }}
{{- end }}
{{- with $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  labels: {{ merge (dict "grafana_dashboard" "1") $labels | toJson }}
data:
  {{ $name }}.json: {{ mustFromJson . | toJson | toJson }}
{{- end }}
