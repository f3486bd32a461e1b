# Run with `promtool test rules`. Each case has a time at which its alert is silent, and one at which it fires.
# The workspace "well" stays just short of each alert.
rule_files: [alerts.yml]
tests:
  - name: A replica is down, and so is another program
    interval: 1m
    input_series:
      - { series: 'up{job="albumd-intake",instance="i"}', values: 1x4 0x10 }
      - { series: 'up{job="other",instance="o"}', values: 0x15 }
    alert_rule_test:
      - { alertname: AlbumdDown, eval_time: 6m }
      - alertname: AlbumdDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, job: albumd-intake, instance: i }
            exp_annotations: { summary: "i does not answer scrapes." }
  - name: A database is down
    interval: 1m
    input_series:
      - { series: 'albumd_database_up{service="intake"}', values: 1x4 0x10 }
    alert_rule_test:
      - { alertname: AlbumdDatabaseDown, eval_time: 5m }
      - alertname: AlbumdDatabaseDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, service: intake }
            exp_annotations: { summary: "intake cannot use its database." }
  - name: A reload fails and is not mended
    interval: 1m
    input_series:
      - { series: 'albumd_config_reload_successful{instance="i"}', values: 1x4 0x10 }
    alert_rule_test:
      - { alertname: AlbumdReloadFailed, eval_time: 9m }
      - alertname: AlbumdReloadFailed
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, instance: i }
            exp_annotations: { summary: "i runs an earlier configuration." }
  - name: The first refusals come all at once
    interval: 1m
    input_series:
      - { series: 'albumd_deliveries_total{workspace="a",source="s",outcome="unavailable"}', values: _x5 7x20 }
    alert_rule_test:
      - { alertname: AlbumdRefusingWebhooks, eval_time: 15m }
      - alertname: AlbumdRefusingWebhooks
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, workspace: a, source: s }
            exp_annotations: { summary: "Senders to a/s get 503, and their retries are few." }
  - name: Refusals come again
    interval: 1m
    input_series:
      - { series: 'albumd_deliveries_total{workspace="a",source="s",outcome="unavailable"}', values: 7x19 8x5 }
    alert_rule_test:
      - { alertname: AlbumdRefusingWebhooks, eval_time: 19m }
      - alertname: AlbumdRefusingWebhooks
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: critical, workspace: a, source: s }
            exp_annotations: { summary: "Senders to a/s get 503, and their retries are few." }
  - name: No webhook has had the right signature since the start
    interval: 1m
    input_series:
      - { series: 'albumd_deliveries_total{workspace="a",source="s",outcome="forged"}', values: 0+5x20 }
      - { series: 'albumd_deliveries_total{workspace="well",source="s",outcome="forged"}', values: 0+4x20 }
      - { series: 'albumd_deliveries_total{workspace="well",source="s",outcome="applied"}', values: 0+5x20 }
    alert_rule_test:
      - { alertname: AlbumdSignaturesFailing, eval_time: 2m }
      - alertname: AlbumdSignaturesFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, workspace: a, source: s }
            exp_annotations: { summary: "Most webhooks to a/s have a wrong signature." }
  - name: Every replica sees a source behind
    interval: 1m
    input_series:
      - { series: 'albumd_watermark_age_seconds{workspace="a",source="s"}', values: 0+60x10 }
      - { series: 'albumd_watermark_age_seconds{workspace="well",source="s",instance="1"}', values: 0+60x10 }
      - { series: 'albumd_watermark_age_seconds{workspace="well",source="s",instance="2"}', values: 1x10 }
    alert_rule_test:
      - { alertname: AlbumdDecisionsStalled, eval_time: 3m }
      - alertname: AlbumdDecisionsStalled
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical, workspace: a, source: s }
            exp_annotations: { summary: "No timer of a/s can fire." }
  - name: Two replicas report the same outbox
    interval: 1m
    input_series:
      - { series: 'albumd_outbox_depth{workspace="a"}', values: 20000x15 }
      - { series: 'albumd_outbox_depth{workspace="well",instance="1"}', values: 9000x15 }
      - { series: 'albumd_outbox_depth{workspace="well",instance="2"}', values: 9000x15 }
    alert_rule_test:
      - { alertname: AlbumdOutboxBacklog, eval_time: 9m }
      - alertname: AlbumdOutboxBacklog
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, workspace: a }
            exp_annotations: { summary: "Albums is far behind intake in a." }
  - name: A delivery is held
    interval: 1m
    input_series:
      - { series: 'albumd_held_deliveries{workspace="a"}', values: 1x20 }
      - { series: 'albumd_parked_children{workspace="a"}', values: 0x20 }
    alert_rule_test:
      - { alertname: AlbumdDeliveriesHeld, eval_time: 14m }
      - alertname: AlbumdDeliveriesHeld
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, workspace: a }
            exp_annotations: { summary: "Deliveries wait for an operator in a." }
  - name: No download works
    interval: 1m
    input_series:
      - { series: 'albumd_downloads_total{workspace="a",outcome="expired"}', values: 0+5x20 }
      - { series: 'albumd_downloads_total{workspace="well",outcome="retried"}', values: 0+4x20 }
      - { series: 'albumd_downloads_total{workspace="well",outcome="stored"}', values: 0+5x20 }
    alert_rule_test:
      - { alertname: AlbumdDownloadsFailing, eval_time: 9m }
      - alertname: AlbumdDownloadsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, workspace: a }
            exp_annotations: { summary: "Most downloads fail in a, and their links expire." }
  - name: Forwards pile up
    interval: 1m
    input_series:
      - { series: 'albumd_pending_forwards{workspace="a"}', values: 0x4 200x20 }
    alert_rule_test:
      - { alertname: AlbumdForwardsWaiting, eval_time: 10m }
      - alertname: AlbumdForwardsWaiting
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, workspace: a }
            exp_annotations: { summary: "A bot of a does not take its updates." }
  - name: Every job of a consumer fails
    interval: 1m
    input_series:
      - { series: 'albumd_longest_wait_seconds{workspace="a",consumer="c"}', values: 0+60x20 }
      - { series: 'albumd_longest_wait_seconds{workspace="well",consumer="c"}', values: 0 20 70 5 0x20 }
    alert_rule_test:
      - { alertname: AlbumdCustomersWaiting, eval_time: 2m }
      - alertname: AlbumdCustomersWaiting
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: critical, workspace: a, consumer: c }
            exp_annotations: { summary: "Customers have waited over a minute for a/c." }
  - name: A job is dead
    interval: 1m
    input_series:
      - { series: 'albumd_jobs{workspace="a",consumer="c",state="dead"}', values: 1x20 }
      - { series: 'albumd_jobs{workspace="well",consumer="c",state="leased"}', values: 1x20 }
    alert_rule_test:
      - { alertname: AlbumdJobsDead, eval_time: 14m }
      - alertname: AlbumdJobsDead
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, workspace: a, consumer: c }
            exp_annotations: { summary: "a/c has given jobs up." }
  - name: A review is left open
    interval: 1m
    input_series:
      - { series: 'albumd_open_reviews{workspace="a"}', values: 1x250 }
    alert_rule_test:
      - { alertname: AlbumdReviewsOpen, eval_time: 3h59m }
      - alertname: AlbumdReviewsOpen
        eval_time: 4h1m
        exp_alerts:
          - exp_labels: { severity: warning, workspace: a }
            exp_annotations: { summary: "Reviews wait for a person in a." }
