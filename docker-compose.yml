# intake and albums on PostgreSQL and S3, with a trace viewer. docs/operations.md says how to write .env.
name: albumd

x-albumd: &albumd
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 15s
  volumes: ["./deploy/albumd.toml:/etc/albumd.toml:ro"]
  environment:
    ALBUMD_CONFIG: /etc/albumd.toml
    ALBUMD__INTAKE__DATABASE: &database postgres://albumd:${POSTGRES_PASSWORD:?}@postgres:5432/albumd
    ALBUMD__ALBUMS__DATABASE: *database
    ALBUMD__RELAY_TOKENS: ${RELAY_TOKEN:?}
    ALBUMD__ALBUMS__SIGNING_SECRETS: ${SIGNING_SECRET:?}
    ALBUMD__WORKSPACES__MAIN__TOKENS: ${READER_TOKEN:?}
    ALBUMD__WORKSPACES__MAIN__ADMIN_TOKENS: ${ADMIN_TOKEN:?}
    ALBUMD__WORKSPACES__MAIN__SOURCES__UNIFYPORT__SECRETS: ${WEBHOOK_SECRET:?}
    AWS_ENDPOINT: http://s3:9000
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
    healthcheck:
      <<: *often
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/readyz"]

  albums:
    <<: *albumd
    command: [albums]
    ports: ["127.0.0.1:50051:50051"]
    healthcheck:
      <<: *often
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:50051/readyz"]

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
    image: ${MINIO_IMAGE:-minio/minio:RELEASE.2025-01-20T14-49-07Z}
    restart: unless-stopped
    # A folder there is a bucket.
    entrypoint: [sh, -c, "mkdir -p /data/bucket && exec minio server /data"]
    environment:
      MINIO_ROOT_USER: ${S3_ACCESS_KEY:?}
      MINIO_ROOT_PASSWORD: ${S3_SECRET_KEY:?}
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
    volumes: ["s3:/data"]
    healthcheck:
      <<: *often
      test: [CMD, mc, ready, local]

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
