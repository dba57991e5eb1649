# A counter that an alert reads starts at zero, so its first increase is seen.
groups:
  - name: cis
    rules:
      - alert: CisAppMissing
        expr: |
          absent(cis_app_info{cis_app="broker"})
          or absent(cis_app_info{cis_app="orchestration-worker"})
          or absent(cis_app_info{cis_app="text-worker"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No replica of {{ $labels.cis_app }} is running, so no report is written.'
          runbook_url: docs/runbook.md#cisappmissing

      - alert: CisAppNotReady
        expr: max by (cis_app) ((cis_ready + cis_quiesced) * on (job, instance) group_left (cis_app) cis_app_info) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No replica of {{ $labels.cis_app }} is ready, and no rollout explains it.'
          runbook_url: docs/runbook.md#cisappnotready

      - alert: CisAppRestarting
        expr: |
          max by (cis_app) (
            changes(process_start_time_seconds[30m])
            * on (job, instance) group_left (cis_app) max by (job, instance, cis_app) (max_over_time(cis_app_info[30m]))
          ) >= 3
        labels: { severity: critical }
        annotations:
          summary: 'A replica of {{ $labels.cis_app }} restarted three times in 30 minutes.'
          runbook_url: docs/runbook.md#cisapprestarting

      - alert: CisRecordsWaiting
        expr: max by (cis_app) (max_over_time(cis_kafka_oldest_waiting_seconds[2m]) * on (job, instance) group_left (cis_app) cis_app_info) > 900
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'Records have waited more than 15 minutes for {{ $labels.cis_app }}.'
          runbook_url: docs/runbook.md#cisrecordswaiting

      - alert: CisRecordsSkipped
        # This mostly happens as a process starts, before its zero can be scraped.
        expr: |
          sum by (cis_app) (
            (
              (cis_kafka_offset_resets_total unless cis_kafka_offset_resets_total offset 1h)
              or increase(cis_kafka_offset_resets_total[1h])
            ) * on (job, instance) group_left (cis_app) cis_app_info
          ) > 0
        labels: { severity: critical }
        annotations:
          summary: 'Kafka no longer has the position that {{ $labels.cis_app }} was reading from.'
          runbook_url: docs/runbook.md#cisrecordsskipped

      - alert: CisReportsFailing
        expr: |
          sum(increase(cis_flow_run_records_total{result=~"failed|dead_lettered"}[15m]))
            / sum(increase(cis_flow_run_records_total{result=~"completed|degraded|failed|dead_lettered"}[15m])) > 0.05
          and sum(increase(cis_flow_run_records_total{result=~"failed|dead_lettered"}[15m])) >= 3
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $value | humanizePercentage }} of requests end without a report.'
          runbook_url: docs/runbook.md#cisreportsfailing

      - alert: CisProviderMisconfigured
        expr: sum by (cis_app) (increase(cis_model_calls_total{result="misconfigured"}[10m]) * on (job, instance) group_left (cis_app) cis_app_info) >= 2
        labels: { severity: critical }
        annotations:
          summary: 'A provider refuses the key, the account or the model of {{ $labels.cis_app }}.'
          runbook_url: docs/runbook.md#cisprovidermisconfigured

      - alert: CisErasureIncomplete
        expr: sum(increase(cis_cancellation_commands_total{outcome="partial"}[1h])) > 0
        labels: { severity: critical }
        annotations:
          summary: 'A cancelled run may have left objects in the store.'
          runbook_url: docs/runbook.md#ciserasureincomplete

      - alert: CisQuiescedTooLong
        expr: max(cis_quiesced) == 1
        for: 1h
        labels: { severity: critical }
        annotations:
          summary: 'The quiesce marker has held all new work back for an hour.'
          runbook_url: docs/runbook.md#cisquiescedtoolong

      - alert: CisReportFailed
        expr: sum(increase(cis_flow_run_records_total{result="failed"}[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: 'A request was answered with a failure in the last hour.'
          runbook_url: docs/runbook.md#cisreportfailed

      - alert: CisDeadLetters
        expr: sum(increase(cis_flow_run_records_total{result="dead_lettered"}[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: 'A record was dead-lettered in the last hour.'
          runbook_url: docs/runbook.md#cisdeadletters

      - alert: CisProviderUnavailable
        expr: |
          sum by (cis_app) (rate(cis_model_calls_total{result="unavailable"}[10m]) * on (job, instance) group_left (cis_app) cis_app_info)
            / sum by (cis_app) (rate(cis_model_calls_total[10m]) * on (job, instance) group_left (cis_app) cis_app_info) > 0.2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of the model calls of {{ $labels.cis_app }} fail after their retries.'
          runbook_url: docs/runbook.md#cisproviderunavailable

      - alert: CisMediaDegraded
        expr: |
          sum by (media_type) (increase(cis_media_items_total{result!="analysed"}[30m]))
            / sum by (media_type) (increase(cis_media_items_total[30m])) > 0.25
          and sum by (media_type) (increase(cis_media_items_total{result!="analysed"}[30m])) >= 5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of {{ $labels.media_type }} items reach their report unread, or read in part.'
          runbook_url: docs/runbook.md#cismediadegraded

      - alert: CisCancellationsRefused
        expr: sum by (outcome) (increase(cis_cancellation_commands_total{outcome!~"complete|partial"}[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: 'A cancellation command was refused as {{ $labels.outcome }}, so its run was not erased.'
          runbook_url: docs/runbook.md#ciscancellationsrefused

      - alert: CisHttpFailing
        expr: |
          sum by (cis_app) (rate(cis_http_requests_total{result="failed"}[10m]) * on (job, instance) group_left (cis_app) cis_app_info)
            / sum by (cis_app) (rate(cis_http_requests_total[10m]) * on (job, instance) group_left (cis_app) cis_app_info) > 0.05
          unless on () cis_quiesced == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of the HTTP calls to {{ $labels.cis_app }} end in a server error.'
          runbook_url: docs/runbook.md#cishttpfailing

      - alert: CisSettingsDiffer
        expr: count(count by (capabilities_digest) (cis_app_info)) > 1
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'The apps disagree on their feature or privacy settings.'
          runbook_url: docs/runbook.md#cissettingsdiffer
