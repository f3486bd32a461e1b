FROM rust:1.95-slim-trixie AS build
RUN apt-get update && apt-get install --yes --no-install-recommends busybox ca-certificates jq
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin albumd && strip -o /albumd target/release/albumd && \
    packaging/notices >/LICENSE-THIRD-PARTY
RUN packaging/image/gather /albumd /LICENSE-THIRD-PARTY /files

# packaging/build gives a folder in place of this stage, and so needs no base image.
FROM scratch AS files
COPY --from=build /files /

FROM scratch
COPY --from=files / /
ENV PATH=/usr/local/bin:/bin
RUN ["busybox", "--install", "-s", "/bin"]
RUN mkdir -p /tmp /var/lib/albumd && chmod 1777 /tmp && chown albumd:albumd /var/lib/albumd
USER 10001:10001
WORKDIR /var/lib/albumd
ENV ALBUMD__INTAKE__LISTEN=0.0.0.0:8080 ALBUMD__ALBUMS__LISTEN=0.0.0.0:50051
EXPOSE 8080 50051
HEALTHCHECK --interval=5s --timeout=5s --retries=12 CMD ["albumd-ready"]
ENTRYPOINT ["albumd"]
CMD ["serve"]
