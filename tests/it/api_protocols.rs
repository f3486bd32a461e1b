//! What else the albums port speaks: gRPC-Web, gzip, CORS, health and reflection.

use std::io::Write;

use albumd_proto::v1 as pb;
use bytes::{Buf, BufMut, Bytes, BytesMut};
use flate2::{Compression, write::GzEncoder};
use prost::Message;
use reqwest::{Method, RequestBuilder, Response};
use tonic::{Code, codec::CompressionEncoding, transport::Channel};
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

use crate::support::{Database, Deployment, payloads::text, token, within};

const ORIGIN: &str = "https://app.example";
const SERVICES: [&str; 3] = ["albumd.v1.AlbumService", "albumd.v1.QueueService", "albumd.v1.WorkService"];

fn request(albumd: &Deployment, method: Method, rpc: &str) -> RequestBuilder {
    albumd.http.request(method, format!("http://127.0.0.1:{}/{}/{rpc}", albumd.albums_port, SERVICES[0]))
}

/// A gRPC-Web call over HTTP/1.1, with an empty message.
fn call(albumd: &Deployment, rpc: &str) -> RequestBuilder {
    request(albumd, Method::POST, rpc).header("content-type", "application/grpc-web+proto").body(vec![0; 5])
}

struct Frames(Response, BytesMut);

impl Frames {
    async fn next(&mut self) -> Bytes {
        loop {
            let length = self.1.get(1..5).map(|mut header| 5 + header.get_u32() as usize);
            match length.filter(|length| *length <= self.1.len()) {
                Some(length) => return self.1.split_to(length).split_off(5).freeze(),
                None => self.1.put(within("a frame", self.0.chunk()).await.unwrap().unwrap()),
            }
        }
    }
}

#[tokio::test]
async fn grpc_web_streams_changes_and_answers_calls() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let open = async |rpc| {
        Frames(call(&albumd, rpc).bearer_auth(token("acme", "reader")).send().await.unwrap(), BytesMut::new())
    };
    let mut watch = open("Watch").await;
    assert_eq!(pb::WatchResponse::decode(watch.next().await).unwrap().changes, []);
    albumd.send("acme/wa", [text("a")]).await;
    while pb::WatchResponse::decode(watch.next().await).unwrap().changes.is_empty() {}

    let mut list = open("ListMessages").await;
    assert_eq!(pb::ListMessagesResponse::decode(list.next().await).unwrap().messages[0].text, "text of a");
    assert_eq!(list.next().await, "grpc-status:0\r\n");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[tokio::test]
async fn each_protocol_takes_gzip_up_to_the_limit_of_a_request() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let post = |content_type| {
        let request = request(&albumd, Method::POST, "ListMessages").bearer_auth(token("acme", "reader"));
        request.header("content-type", content_type)
    };
    let connect = async |body: Vec<u8>| {
        let answer = post("application/proto").header("content-encoding", "gzip").body(body).send().await.unwrap();
        (answer.status().as_u16(), answer.text().await.unwrap())
    };
    let grpc_web = async |message: Vec<u8>| {
        let frame = [&[1][..], &(message.len() as u32).to_be_bytes(), &message].concat();
        post("application/grpc-web+proto").header("grpc-encoding", "gzip").body(frame).send().await.unwrap()
    };
    let mut grpc = albumd.client("reader").api().send_compressed(CompressionEncoding::Gzip);

    let small = pb::ListMessagesRequest { page_size: 1, ..Default::default() };
    assert_eq!((connect(gzip(&small.encode_to_vec())).await.0, connect(Vec::new()).await.0), (200, 200));
    let mut frames = Frames(grpc_web(gzip(&small.encode_to_vec())).await, BytesMut::new());
    frames.next().await;
    assert_eq!(frames.next().await, "grpc-status:0\r\n");
    grpc.list_messages(small).await.unwrap();

    let large = pb::ListMessagesRequest { page_token: "a".repeat(4 << 20), ..Default::default() };
    let gzipped = gzip(&large.encode_to_vec());
    assert!(connect(gzipped.clone()).await.1.contains("larger than 4194304 bytes"));
    assert_eq!(grpc_web(gzipped).await.headers()["grpc-status"], "8");
    assert_eq!(grpc.list_messages(large).await.unwrap_err().code(), Code::ResourceExhausted);
    assert!(connect(b"not gzip".into()).await.1.contains("not valid gzip"));
}

#[tokio::test]
async fn cors_admits_the_configured_origins_alone() {
    let albumd = Deployment::running(Database::Sqlite, &format!("albums.cors_origins = ['{ORIGIN}']")).await;
    for origin in [ORIGIN, "https://app.example.org", "http://app.example", "null"] {
        let preflight = request(&albumd, Method::OPTIONS, "Watch")
            .header("access-control-request-method", "POST")
            .header("access-control-request-headers", "authorization,x-grpc-web");
        let preflight = preflight.header("origin", origin).send().await.unwrap();
        let refusal = call(&albumd, "Watch").header("origin", origin).send().await.unwrap();
        for response in [&preflight, &refusal] {
            let allowed = response.headers().get("access-control-allow-origin").map(|value| value.to_str().unwrap());
            assert_eq!(allowed, (origin == ORIGIN).then_some(ORIGIN));
        }
        assert_eq!(preflight.headers()["access-control-allow-headers"], "authorization,x-grpc-web");
        assert_eq!(refusal.headers()["grpc-status"], "16");
        assert!(refusal.headers()["access-control-expose-headers"].to_str().unwrap().contains("grpc-status"));
    }
}

#[tokio::test]
async fn health_and_both_versions_of_reflection_need_no_token() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let channel = Channel::from_shared(format!("http://127.0.0.1:{}", albumd.albums_port)).unwrap().connect_lazy();
    for service in SERVICES.into_iter().chain([""]) {
        let health = HealthClient::new(channel.clone()).check(HealthCheckRequest { service: service.into() }).await;
        assert_eq!(health.unwrap().get_ref().status(), ServingStatus::Serving);
    }

    macro_rules! assert_reflects {
        ($version:ident) => {{
            use tonic_reflection::pb::$version::{
                ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
                server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
            };
            let requests = SERVICES.map(|service| ServerReflectionRequest {
                message_request: Some(MessageRequest::FileContainingSymbol(service.into())),
                host: String::new(),
            });
            let mut client = ServerReflectionClient::new(channel.clone());
            let mut answers =
                client.server_reflection_info(futures::stream::iter(requests)).await.unwrap().into_inner();
            for service in SERVICES {
                let answer = answers.message().await.unwrap().unwrap().message_response;
                assert!(matches!(answer, Some(MessageResponse::FileDescriptorResponse(_))), "{service}");
            }
        }};
    }
    assert_reflects!(v1);
    assert_reflects!(v1alpha);
}
