{{- /* One each, so that a cloud role for the bucket can go to just the apps that use it. */}}
{{- range $it := include "cis.workloads" . | fromJson }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "cis.metadata" (list $ $it) | nindent 2 }}
  {{- $hook := $it.job | empty | ternary dict (include "cis.hookBeforeJobs" $ | fromYaml) }}
  {{- with merge $hook $it.serviceAccountAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
{{- end }}
