//! Traces and logs, as a collector receives them.

use axum::response::IntoResponse;
use opentelemetry_proto::tonic::{
    collector::trace::v1::{
        ExportTraceServiceRequest, ExportTraceServiceResponse,
        trace_service_server::{TraceService, TraceServiceServer},
    },
    trace::v1::Span,
};
use prost::Message;
use serde_json::Value;
use tokio::sync::watch;
use tonic::{
    Request, Response, Status,
    transport::{Server, server::TcpIncoming},
};

use crate::support::{
    Database, Deployment,
    files::{DOWNLOADS, host, with_file},
    free_port,
    payloads::{SECRET, text},
    stub::Stub,
    within,
    work::consumer,
};

#[derive(Clone, Default)]
struct Collector(watch::Sender<Vec<Span>>);

impl Collector {
    fn take(&self, request: ExportTraceServiceRequest) {
        let spans =
            request.resource_spans.into_iter().flat_map(|resource| resource.scope_spans).flat_map(|scope| scope.spans);
        self.0.send_modify(|all| all.extend(spans));
    }

    async fn span(&self, name: &str, wanted: impl Fn(&Span) -> bool) -> Span {
        let find = |spans: &Vec<Span>| spans.iter().find(|span| span.name == name && wanted(span)).cloned();
        find(&within(name, self.0.subscribe().wait_for(|spans| find(spans).is_some())).await.unwrap()).unwrap()
    }

    async fn child(&self, name: &str, parent: &Span) -> Span {
        self.span(name, |span| (&span.trace_id, &span.parent_span_id) == (&parent.trace_id, &parent.span_id)).await
    }
}

#[tonic::async_trait]
impl TraceService for Collector {
    async fn export(
        &self,
        request: Request<ExportTraceServiceRequest>,
    ) -> Result<Response<ExportTraceServiceResponse>, Status> {
        self.take(request.into_inner());
        Ok(Response::new(ExportTraceServiceResponse::default()))
    }
}

async fn traced(collector: &Collector, protocol: &str, endpoint: &str) {
    let (host, _) = host().await;
    let mut albumd =
        Deployment::new(Database::Sqlite, &format!("log_format = 'json'\n{DOWNLOADS}{}", consumer("bot", &[])));
    let variables = [
        ("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", protocol),
        ("OTEL_BSP_SCHEDULE_DELAY", "50"),
        ("RUST_LOG", "warn"),
    ];
    albumd.start_in("albums", &variables).await;
    albumd.start_in("intake", &variables).await;
    albumd.send("acme/wa", [with_file("a", format!("{}/ok/100?signed", host.url))]).await;
    albumd.client("bot").claim().await;

    let webhook = collector.span("webhook", |_| true).await;
    collector.child("download", &webhook).await;
    collector.span("relay", |span| span.links.iter().any(|link| link.trace_id == webhook.trace_id)).await;
    let projection = collector.span("project", |span| span.trace_id == webhook.trace_id).await;
    collector.span("apply", |span| projection.links.iter().any(|link| link.span_id == span.span_id)).await;
    let decision = collector.span("decide", |span| span.trace_id == webhook.trace_id).await;
    collector.child("job", &decision).await;

    albumd.post("acme/wa", "not JSON").await;
    let lines = Vec::from_iter(
        albumd.logs().lines().filter(|line| !line.ends_with(".log:")).map(|line| line.parse::<Value>().unwrap()),
    );
    let held = lines.iter().find(|line| line["message"].as_str().unwrap().contains("is held")).unwrap();
    collector.span("webhook", |span| held["span"]["trace_id"] == hex::encode(&span.trace_id)).await;

    assert!(albumd.stop("intake").await.success() && albumd.stop("albums").await.success());
    let exported = format!("{:?}", collector.0.borrow());
    assert!([SECRET, "signed", "token-", "text of a"].iter().all(|private| !exported.contains(private)), "{exported}");
}

#[tokio::test]
async fn one_trace_follows_a_message_over_grpc() {
    let (collector, incoming) = (Collector::default(), TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap());
    let endpoint = format!("http://{}", incoming.local_addr().unwrap());
    tokio::spawn(Server::builder().serve_with_incoming(TraceServiceServer::new(collector.clone()), incoming));
    traced(&collector, "grpc", &endpoint).await;
}

#[tokio::test]
async fn one_trace_follows_a_message_over_http() {
    let collector = Collector::default();
    let theirs = collector.clone();
    let server = Stub::start(move |call| {
        theirs.take(ExportTraceServiceRequest::decode(call.body).unwrap());
        async { ().into_response() }
    });
    traced(&collector, "http/protobuf", &server.await.url).await;
}

#[tokio::test]
async fn a_collector_that_is_down_stops_nothing() {
    let mut albumd = Deployment::new(Database::Sqlite, "");
    let nowhere = format!("http://127.0.0.1:{}", free_port());
    for service in ["albums", "intake"] {
        albumd.start_in(service, &[("OTEL_EXPORTER_OTLP_ENDPOINT", &nowhere)]).await;
    }
    albumd.send("acme/wa", [text("a")]).await;
    albumd.client("reader").message_when("a", |_| true).await;
    assert!(albumd.stop("intake").await.success() && albumd.stop("albums").await.success());
}
