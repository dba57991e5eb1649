{{- $replacing := eq .Values.rollout.phase "replacing" }}
{{- range $it := include "cis.workloads" . | fromJson }}
{{- if not $it.job }}
{{- $both := list $ $it }}
{{- $isApi := has "apiTokens" $it.uses }}
{{- /* A node autoscaler gives a pod 600 s by default, whatever its grace, and a split report has one attempt. */}}
{{- if and (eq $it.role "worker") (gt (int $it.graceSeconds) 600) }}
{{- $undisturbed := dict "cluster-autoscaler.kubernetes.io/safe-to-evict" "false" }}
{{- $_ := set $it "podAnnotations" (merge (dict) ($it.podAnnotations | default dict) $undisturbed) }}
{{- end }}
{{- $isLab := eq $it.name "prompt-lab-api" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
spec:
  {{- if not (and $.Values.keda.enabled $it.scaling) }}
  replicas: {{ $it.stopped | ternary 0 (int $it.replicas) }}
  {{- end }}
  strategy:
    {{- /* Behind the marker no new pod is ready, so a rolling update would never begin to remove the old. */}}
    {{- if or $replacing $isLab }}
    type: Recreate
    {{- else }}
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
    {{- end }}
  progressDeadlineSeconds: {{ add $it.graceSeconds 600 }}
  selector:
    matchLabels:
      {{- include "cis.selector" $both | nindent 6 }}
  template:
    metadata:
      {{- include "cis.podMetadata" $both | nindent 6 }}
    spec:
      {{- include "cis.podSpec" $both | nindent 6 }}
      terminationGracePeriodSeconds: {{ int $it.graceSeconds }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "cis.selector" $both | nindent 14 }}
      containers:
        - {{ include "cis.container" $both | indent 10 | trim }}
          ports:
            - { name: http, containerPort: 8080 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          {{- /* Patient, since building a very large prompt holds the event loop, and a restart costs its one attempt. */}}
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if $isApi }}
          {{- /* A Service goes on sending calls for a moment after a pod's end has begun. */}}
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          {{- end }}
{{- if not $isLab }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
spec:
  maxUnavailable: 1
  {{- /* An outage of Kafka or Temporal makes every pod unready, and must not block a node's drain. */}}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "cis.selector" $both | nindent 6 }}
{{- end }}
{{- if $isApi }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "cis.metadata" $both | nindent 2 }}
spec:
  ports:
    - { name: http, port: 8080, targetPort: http }
  selector:
    {{- include "cis.selector" $both | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}
