# intake and albums on PostgreSQL and S3, with a trace viewer. docs/operations.md says how to write .env.
name: albumd

x-albumd: &albumd
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 15s
  # A mount of the file alone would go on showing the old one after an editor has replaced it.
  volumes: ["./deploy:/etc/albumd:ro"]
  environment:
    ALBUMD_CONFIG: /etc/albumd/albumd.toml
    ALBUMD__INTAKE__DATABASE: &database postgres://albumd:${POSTGRES_PASSWORD:?}@postgres:5432/albumd
    ALBUMD__ALBUMS__DATABASE: *database
    ALBUMD__RELAY_TOKENS: ${RELAY_TOKEN:?}
    ALBUMD__ALBUMS__SIGNING_SECRETS: ${SIGNING_SECRET:?}
    ALBUMD__WORKSPACES__MAIN__TOKENS: ${READER_TOKEN:?}
    ALBUMD__WORKSPACES__MAIN__ADMIN_TOKENS: ${ADMIN_TOKEN:?}
    ALBUMD__WORKSPACES__MAIN__SOURCES__UNIFYPORT__SECRETS: ${WEBHOOK_SECRET:?}
    ALBUMD__WORKSPACES__MAIN__SOURCES__UNIFYPORT__API_KEY: ${UNIFYPORT_API_KEY:-}
    # Jobs would pile up for a bot that nobody runs, so its consumer exists only if BOT_TOKEN is set.
    ALBUMD__WORKSPACES__MAIN__CONSUMERS__BOT__TOKENS: ${BOT_TOKEN:-}
    ALBUMD__WORKSPACES__MAIN__CONSUMERS__BOT__ORDERED: ${BOT_TOKEN:+true}
    ALBUMD__WORKSPACES__MAIN__CONSUMERS__BOT__TURN_GAP: ${BOT_TOKEN:+2s}
    ALBUMD__WORKSPACES__MAIN__CONSUMERS__BOT__PAUSE_AFTER_STAFF: ${BOT_TOKEN:+30m}
    AWS_ENDPOINT: http://s3:8333
    AWS_ALLOW_HTTP: "true"
    AWS_ACCESS_KEY_ID: ${S3_ACCESS_KEY:?}
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?}
    OTEL_EXPORTER_OTLP_ENDPOINT: http://traces:4318
  depends_on:
    postgres: { condition: service_healthy }
    s3: { condition: service_healthy }

x-often: &often { interval: 5s, timeout: 5s, retries: 12 }

services:
  intake:
    <<: *albumd
    command: [intake]
    ports: ["127.0.0.1:8080:8080"]

  albums:
    <<: *albumd
    command: [albums]
    ports: ["127.0.0.1:50051:50051"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: albumd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *often
      test: [CMD, pg_isready, --host=127.0.0.1, --username=albumd]

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 port checks keys, so the others stay inside the container.
    entrypoint:
      [weed, server, -dir=/data, -ip=127.0.0.1, -ip.bind=127.0.0.1, -master.peers=none, -s3, -s3.ip.bind=0.0.0.0,
       -s3.port.iceberg=0, -master.volumeSizeLimitMB=1024, -volume.max=0]
    environment:
      AWS_ACCESS_KEY_ID: ${S3_ACCESS_KEY:?}
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?}
    volumes: ["s3:/data"]
    # A folder under /buckets is a bucket. The first check makes it, and the next finds it.
    healthcheck:
      <<: *often
      test:
        - CMD-SHELL
        - >-
          wget -q --spider http://127.0.0.1:8333/healthz && wget -q --spider http://127.0.0.1:8888/buckets/bucket/
          || { wget -q -O /dev/null --header Content-Type: --post-data '' http://127.0.0.1:8888/buckets/bucket/; false; }

  traces:
    image: jaegertracing/jaeger:2.10.0
    restart: unless-stopped
    ports: ["127.0.0.1:16686:16686"]
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:16686/"]

volumes:
  postgres:
  s3:
