{{/*
Each app and job that is switched on, by name: its facts from apps.yaml, its values, and the settings,
secrets and stop grace that follow from them.
*/}}
{{- define "cis.workloads" -}}
{{- $facts := .Files.Get "apps.yaml" | fromYaml -}}
{{- $all := dict -}}
{{- range $name, $app := $facts.apps -}}
  {{- $own := dict "image" $name "uses" (concat $facts.everyAppUses $app.uses) -}}
  {{- $_ := set $all $name (mergeOverwrite (dict) $app (deepCopy (get $.Values.apps $name)) $own) -}}
{{- end -}}
{{- $job := dict "job" true "image" "cli" -}}
{{- $_ := set $all "provision" (mergeOverwrite (deepCopy .Values.provision) $facts.jobs.provision $job) -}}
{{- /* The server that is away when a barrier fails must not keep the apps from being stopped. */ -}}
{{- if has .Values.rollout.phase (list "closed" "stopped") }}{{ $_ = set $all.provision "enabled" false }}{{ end -}}
{{- $barrier := dict "enabled" (has .Values.rollout.phase (list "closed" "replacing")) -}}
{{- $_ = set $all "barrier" (mergeOverwrite $barrier $facts.jobs.barrier $job) -}}

{{- $enabled := dict -}}
{{- range $name, $given := $all -}}
{{- if $given.enabled -}}
  {{- $it := mergeOverwrite (deepCopy $.Values.defaults) $given -}}
  {{- $settings := mergeOverwrite (deepCopy $.Values.settings) $it.settings -}}
  {{- $_ := set $it "name" $name -}}
  {{- $_ = set $it "fullName" (printf "%s-%s" (include "cis.name" $) $name) -}}
  {{- $_ = set $it "settings" $settings -}}

  {{- if (get $.Values.apps "prompt-lab-api").enabled -}}
    {{- $_ = mergeOverwrite $settings (dict "DEV_MODE" true "ENABLE_CIS_PROMPT_LAB" true) -}}
  {{- end -}}
  {{- if eq $name "prompt-lab-api" }}{{ $_ = set $settings "CIS_PROMPT_LAB_REPOSITORY" "s3" }}{{ end -}}
  {{- with $it.topicRetentionDays }}{{ $_ = set $settings "CIS_TOPIC_RETENTION_DAYS" . }}{{ end -}}
  {{- if not (has "mediaServers" $it.uses) -}}
    {{- $_ = unset $settings "WAHA_MEDIA_URL_PREFIX" -}}
  {{- else if $settings.MEDIA_RESULT_ARTIFACTS_ENABLED -}}
    {{- $_ = set $it "uses" (append $it.uses "store") -}}
  {{- end -}}
  {{- $storeByRole := and (has "store" $it.uses) (has (toString $settings.FLOW_ARTIFACTS_USE_ROLE | lower) (list "true" "yes" "on" "1")) -}}
  {{- $kafkaLogin := has "kafka" $it.uses | ternary ($settings.KAFKA_SASL_MECHANISM | default "") "" -}}
  {{- if or $storeByRole (eq $kafkaLogin "aws-msk-iam") }}{{ $_ = set $it "uses" (append $it.uses "awsCredentials") }}{{ end -}}
  {{- if eq $kafkaLogin "oauthbearer" }}{{ $_ = set $it "uses" (append $it.uses "kafkaTokens") }}{{ end -}}
  {{- if not $it.job -}}
    {{- /* An app without a task queue starts workflows. */ -}}
    {{- $_ = set $it "role" ($it.taskQueue | empty | ternary "launcher" "worker") -}}
    {{- $phase := $.Values.rollout.phase -}}
    {{- /* The cancellation worker ignores the marker, and would start fence workflows that no worker takes. */ -}}
    {{- $_ = set $it "stopped" (or (eq $phase "stopped") (and (eq $phase "closed") (eq $it.role "launcher")) (and (eq $phase "replacing") (eq $name "cancellation-worker"))) -}}
    {{- $_ = set $settings "CIS_QUIESCE_MARKER_PATH" "/run/quiesce/marker" -}}
    {{- include "cis.deriveGrace" $it -}}
  {{- end -}}

  {{- $references := mergeOverwrite (deepCopy $.Values.secrets) $it.secrets -}}
  {{- $granted := dict -}}
  {{- range $use := $it.uses -}}
    {{- range $secret := get $facts.secretsOf $use | default list -}}
      {{- with get $references $secret -}}
        {{- $_ = set $granted $secret (dict "name" .name "key" (.key | default $secret)) -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
  {{- $_ = set $it "secrets" $granted -}}
  {{- $_ = set $enabled $name $it -}}
{{- end -}}
{{- end -}}
{{- toJson $enabled -}}
{{- end -}}

{{/* Sets an app's drain budget as a setting, and `graceSeconds` to that and 30 s to abort, commit and close. */}}
{{- define "cis.deriveGrace" -}}
{{- $settings := .settings -}}
{{- $least := 0 -}}
{{- if eq .name "broker" -}}
  {{- $least = max ($settings.BROKER_RESULT_TIMEOUT_SECONDS | default 900) ($settings.BROKER_SPLIT_RESULT_TIMEOUT_SECONDS | default 900) | add 60 -}}
{{- else if eq .name "report-split-worker" -}}
  {{- $least = max ($settings.REPORT_REDUCE_ACTIVITY_TIMEOUT_SECONDS | default 2100) ($settings.REPORT_SPLIT_PREPARE_ACTIVITY_TIMEOUT_SECONDS | default 900) | add 60 -}}
{{- end -}}
{{- $drain := 0 -}}
{{- $setting := .taskQueue | empty | ternary .drainSetting "TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS" -}}
{{- if $setting -}}
  {{- $drain = get $settings $setting | default (max $least .drainSeconds) | int64 -}}
  {{- if lt $drain $least -}}
    {{- fail (printf "%s of %s is %d, and must be at least %d: its longest timeout plus 60" $setting .name $drain $least) -}}
  {{- end -}}
  {{- $_ := set $settings $setting $drain -}}
{{- end -}}
{{- $_ := set . "graceSeconds" (add $drain 30) -}}
{{- end -}}

{{/* Short enough to leave room for an app's name, and for the prefix of KEDA's autoscaler. */}}
{{- define "cis.name" -}}
{{- if gt (len .Release.Name) 32 }}{{ fail "The release's name may have at most 32 characters" }}{{ end -}}
{{- .Release.Name -}}
{{- end -}}

{{- define "cis.releaseSelector" -}}
app.kubernetes.io/name: cis
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* These and those of _pod.tpl take (list $ workload). */}}
{{- define "cis.selector" -}}
{{ include "cis.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ (last .).name }}
{{- end -}}

{{- define "cis.metadata" -}}
name: {{ (last .).fullName }}
labels:
  {{- include "cis.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}

{{/* A job runs before the release's objects exist, so its account and its policy are hooks too. */}}
{{- define "cis.hookBeforeJobs" -}}
helm.sh/hook: pre-install,pre-upgrade
helm.sh/hook-weight: "-1"
helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end -}}
