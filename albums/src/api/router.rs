//! Everything that the main port serves, put together.

use std::time::Duration;

use albumd_platform::current::Current;
use albumd_proto::{
    relay::v1::relay_service_server::RelayServiceServer,
    v1::{
        admin_service_server::AdminServiceServer, album_service_server::AlbumServiceServer,
        queue_service_server::QueueServiceServer, status_service_server::StatusServiceServer,
        work_service_server::WorkServiceServer,
    },
};
use axum::{
    Router,
    http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header},
    middleware::{from_fn, from_fn_with_state, map_request},
    response::{IntoResponse, Response},
};
use tonic::{
    codec::CompressionEncoding::Gzip,
    service::{InterceptorLayer, Routes},
};
use tower::Layer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::{
    auth::{ClientAuthenticator, RelayAuthenticator, keep_uri},
    body_budget::LARGEST_REPLY,
    connect::{self, LARGEST_ANONYMOUS_REQUEST},
    console,
    health::HealthUpdater,
    media, reply_gate,
    state::{Access, Api},
};
use crate::ingest::Relay;

pub(crate) fn router(api: Api, relay: Relay, health: &HealthUpdater) -> anyhow::Result<Router> {
    let for_clients = InterceptorLayer::new(ClientAuthenticator(api.clone()));
    let for_intake = InterceptorLayer::new(RelayAuthenticator(api.access.clone()));
    let cors = cors(api.access.clone());
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(albumd_proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let grpc = Routes::from(Router::new())
        .add_service(for_clients.layer(AlbumServiceServer::new(api.clone()).accept_compressed(Gzip)))
        .add_service(for_clients.layer(WorkServiceServer::new(api.clone()).accept_compressed(Gzip)))
        .add_service(for_clients.layer(QueueServiceServer::new(api.clone()).accept_compressed(Gzip)))
        .add_service(for_clients.layer(StatusServiceServer::new(api.clone()).accept_compressed(Gzip)))
        .add_service(for_clients.layer(AdminServiceServer::new(api.clone()).accept_compressed(Gzip)))
        .add_service(for_intake.layer(RelayServiceServer::new(relay)))
        .add_service(health.service().accept_compressed(Gzip).max_decoding_message_size(LARGEST_ANONYMOUS_REQUEST))
        .add_service(
            reflection().build_v1()?.accept_compressed(Gzip).max_decoding_message_size(LARGEST_ANONYMOUS_REQUEST),
        )
        .add_service(
            reflection().build_v1alpha()?.accept_compressed(Gzip).max_decoding_message_size(LARGEST_ANONYMOUS_REQUEST),
        );
    let with_files =
        WorkServiceServer::new(api.clone()).accept_compressed(Gzip).max_decoding_message_size(LARGEST_REPLY);
    let reply = axum::routing::any_service(with_files).layer(from_fn_with_state(api.clone(), reply_gate::admit));
    Ok(grpc
        .into_axum_router()
        .route_service("/albumd.v1.WorkService/Reply", for_clients.layer(reply))
        .route_layer(map_request(keep_uri))
        .route_layer(tonic_web::GrpcWebLayer::new())
        .route_layer(from_fn(connect::translate))
        .merge(media::router(api))
        .merge(console::router())
        .merge(health.probes())
        .fallback(not_found)
        .layer(cors))
}

fn cors(access: Current<Access>) -> CorsLayer {
    let is_allowed =
        move |origin: &HeaderValue, _: &_| access.get().cors_origins.iter().any(|allowed| allowed == origin);
    let exposed =
        ["grpc-status", "grpc-message", "grpc-status-details-bin", "content-range", "content-disposition", "etag"];
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(is_allowed))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(exposed.map(HeaderName::from_static))
        .max_age(Duration::from_hours(1))
}

async fn not_found(headers: HeaderMap) -> Response {
    if headers.get(header::CONTENT_TYPE).is_some_and(|value| value.as_bytes().starts_with(b"application/grpc")) {
        tonic::Status::unimplemented("no such service").into_http()
    } else {
        (StatusCode::NOT_FOUND, "not found; webhooks go to intake's port\n").into_response()
    }
}
