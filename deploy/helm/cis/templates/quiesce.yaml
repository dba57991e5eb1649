{{- $name := printf "%s-quiesce" (include "cis.name" .) }}
{{- if has .Values.rollout.phase (list "closed" "replacing") }}
{{- with lookup "v1" "ConfigMap" .Release.Namespace $name }}
{{- if not .data }}{{ fail "Upgrade to rollout.phase=quiesced first: the barrier runs before this upgrade could place the marker" }}{{ end }}
{{- end }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "cis.metadata" (list . (dict "name" "quiesce" "fullName" $name)) | nindent 2 }}
{{- if ne .Values.rollout.phase "serving" }}
data:
  marker: {{ .Values.rollout.phase }}
{{- end }}
