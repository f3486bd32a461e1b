//! Everything that the main port serves, put together.

use std::time::Duration;

use albumd_proto::{
    relay::v1::relay_service_server::RelayServiceServer,
    v1::{
        album_service_server::AlbumServiceServer, queue_service_server::QueueServiceServer,
        status_service_server::StatusServiceServer, work_service_server::WorkServiceServer,
    },
};
use anyhow::ensure;
use axum::{
    Router,
    http::{HeaderMap, HeaderName, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use tonic::service::{InterceptorLayer, Routes};
use tower::Layer;
use tower_http::cors::{AllowHeaders, CorsLayer};
use url::Url;

use super::{
    auth::{ClientAuthenticator, RelayAuthenticator},
    connect::{self, LARGEST_ANONYMOUS_REQUEST},
    console,
    health::HealthUpdater,
    media,
    state::Api,
};
use crate::{ingest::Relay, settings::Settings, store::Database};

pub(crate) fn router(
    api: Api,
    relay: Relay,
    health: &HealthUpdater,
    database: &Database,
    settings: &Settings,
) -> anyhow::Result<Router> {
    let for_clients = InterceptorLayer::new(ClientAuthenticator::new(api.clone(), &settings.workspaces));
    let for_intake = InterceptorLayer::new(RelayAuthenticator::new(settings));
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(albumd_proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let grpc = Routes::from(Router::new())
        .add_service(for_clients.layer(AlbumServiceServer::new(api.clone())))
        .add_service(for_clients.layer(WorkServiceServer::new(api.clone())))
        .add_service(for_clients.layer(QueueServiceServer::new(api.clone())))
        .add_service(for_clients.layer(StatusServiceServer::new(api.clone())))
        .add_service(for_intake.layer(RelayServiceServer::new(relay)))
        .add_service(health.service().max_decoding_message_size(LARGEST_ANONYMOUS_REQUEST))
        .add_service(reflection().build_v1()?.max_decoding_message_size(LARGEST_ANONYMOUS_REQUEST))
        .add_service(reflection().build_v1alpha()?.max_decoding_message_size(LARGEST_ANONYMOUS_REQUEST));
    Ok(grpc
        .into_axum_router()
        .route_layer(tonic_web::GrpcWebLayer::new())
        .route_layer(axum::middleware::from_fn(connect::translate))
        .merge(media::router(api))
        .merge(console::router())
        .merge(database.probes())
        .fallback(not_found)
        .layer(cors(&settings.service.cors_origins)?))
}

fn cors(origins: &[Url]) -> anyhow::Result<CorsLayer> {
    let origins = origins.iter().map(|url| {
        ensure!(url.origin().is_tuple(), "albums.cors_origins: expected origins such as https://app.example.com");
        Ok(url.origin().ascii_serialization().parse()?)
    });
    let exposed =
        ["grpc-status", "grpc-message", "grpc-status-details-bin", "content-range", "content-disposition", "etag"];
    Ok(CorsLayer::new()
        .allow_origin(origins.collect::<anyhow::Result<Vec<_>>>()?)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(exposed.map(HeaderName::from_static))
        .max_age(Duration::from_hours(1)))
}

async fn not_found(headers: HeaderMap) -> Response {
    if headers.get(header::CONTENT_TYPE).is_some_and(|value| value.as_bytes().starts_with(b"application/grpc")) {
        tonic::Status::unimplemented("no such service").into_http()
    } else {
        (StatusCode::NOT_FOUND, "not found; webhooks go to intake's port\n").into_response()
    }
}
