FROM rust:1.95-slim-trixie AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin albumd && strip -o /albumd target/release/albumd

FROM debian:trixie-slim
# curl is for health checks.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/albumd albumd
COPY --from=build /albumd /usr/local/bin/albumd
USER 10001
WORKDIR /var/lib/albumd
ENV ALBUMD__INTAKE__LISTEN=0.0.0.0:8080 ALBUMD__ALBUMS__LISTEN=0.0.0.0:50051
EXPOSE 8080 50051
ENTRYPOINT ["albumd"]
CMD ["serve"]
