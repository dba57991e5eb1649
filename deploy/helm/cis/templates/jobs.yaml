{{- range $it := include "cis.workloads" . | fromJson }}
{{- if $it.job }}
{{- $both := list $ $it }}
{{- $provisions := eq $it.name "provision" }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
  annotations:
    helm.sh/hook: {{ $provisions | ternary "pre-install,pre-upgrade" "pre-upgrade" }}
    {{- /* The barrier comes last, so that nothing lies between its zero and the replacement. */}}
    helm.sh/hook-weight: {{ $provisions | ternary 0 1 | quote }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: {{ $provisions | ternary 3 0 }}
  template:
    metadata:
      {{- include "cis.podMetadata" $both | nindent 6 }}
    spec:
      {{- include "cis.podSpec" $both | nindent 6 }}
      restartPolicy: Never
      containers:
        - {{ include "cis.container" $both | indent 10 | trim }}
          args:
            {{- if $provisions }}
            - provision
            - --partitions={{ int $it.partitions }}
            - --retention-days={{ int $it.retentionDays }}
            {{- with $it.replicationFactor }}
            - --replication-factor={{ int . }}
            {{- end }}
            {{- else }}
            - rollout
            - --wait-only
            - --stable-seconds={{ int $.Values.rollout.stableSeconds }}
            - --timeout={{ int $.Values.rollout.drainTimeoutSeconds }}
            {{- end }}
{{- end }}
{{- end }}
