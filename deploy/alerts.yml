# Prometheus alert rules. docs/operations.md has a remedy for each.
# Every replica reports the same queue depths, hence max where counters have sum.
groups:
  - name: albumd
    rules:
      - alert: AlbumdDown
        expr: up{job=~"albumd.*"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."
      - alert: AlbumdDatabaseDown
        expr: albumd_database_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }} cannot use its database."
      - alert: AlbumdReloadFailed
        expr: albumd_config_reload_successful == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} runs an earlier configuration."
      - alert: AlbumdRefusingWebhooks
        # A counter first appears at its first count, which `increase` cannot see.
        expr: |
          sum by (workspace, source) (
            increase(albumd_deliveries_total{outcome="unavailable"}[5m]) > 0
            or albumd_deliveries_total{outcome="unavailable"} unless albumd_deliveries_total offset 5m
          ) > 0
        labels: { severity: critical }
        annotations:
          summary: "Senders to {{ $labels.workspace }}/{{ $labels.source }} get 503, and their retries are few."
      - alert: AlbumdSignaturesFailing
        expr: |
          sum by (workspace, source) (increase(albumd_deliveries_total{outcome="forged"}[10m]))
          > sum by (workspace, source) (increase(albumd_deliveries_total[10m])) / 2
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "Most webhooks to {{ $labels.workspace }}/{{ $labels.source }} have a wrong signature."
      - alert: AlbumdDecisionsStalled
        expr: min by (workspace, source) (albumd_watermark_age_seconds) > 60
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No timer of {{ $labels.workspace }}/{{ $labels.source }} can fire."
      - alert: AlbumdOutboxBacklog
        expr: max by (workspace) (albumd_outbox_depth) > 10000
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Albums is far behind intake in {{ $labels.workspace }}."
      - alert: AlbumdDeliveriesHeld
        expr: max by (workspace) (albumd_held_deliveries + albumd_parked_children) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Deliveries wait for an operator in {{ $labels.workspace }}."
      - alert: AlbumdDownloadsFailing
        expr: |
          sum by (workspace) (rate(albumd_downloads_total{outcome!="stored"}[10m]))
          / sum by (workspace) (rate(albumd_downloads_total[10m])) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Most downloads fail in {{ $labels.workspace }}, and their links expire."
      - alert: AlbumdForwardsWaiting
        expr: max by (workspace) (min_over_time(albumd_pending_forwards[10m])) > 100
        labels: { severity: warning }
        annotations:
          summary: "A bot of {{ $labels.workspace }} does not take its updates."
      - alert: AlbumdCustomersWaiting
        expr: max by (workspace, consumer) (albumd_longest_wait_seconds) > 60
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "Customers have waited over a minute for {{ $labels.workspace }}/{{ $labels.consumer }}."
      - alert: AlbumdJobsDead
        expr: max by (workspace, consumer) (albumd_jobs{state="dead"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.workspace }}/{{ $labels.consumer }} has given jobs up."
      - alert: AlbumdReviewsOpen
        expr: max by (workspace) (albumd_open_reviews) > 0
        for: 4h
        labels: { severity: warning }
        annotations:
          summary: "Reviews wait for a person in {{ $labels.workspace }}."
