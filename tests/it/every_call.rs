//! Every RPC, with every kind of token and of metadata, in every protocol.

use std::collections::BTreeSet;

use albumd_proto::v1 as pb;
use prost::Message;
use prost_types::{FileDescriptorSet, MethodDescriptorProto};
use tonic::{Code, Status};

use self::{Need::*, Outcome::*};
use crate::support::{Database, Deployment, free_port, token, work::consumer};

/// What a call needs of its token.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Need {
    Reading,
    WholeWorkspace,
    Pausing,
    Queues,
    Admin,
    Claiming,
    Lease,
    Operator,
    Relay,
}

const CALLS: &[(Need, &str, &str)] = &[
    (Reading, "AlbumService", "GetAlbum GetMessage FindMessage ListAlbums ListMessages ListConversations"),
    (Reading, "AlbumService", "Search Watch ReadMedia GetAccess"),
    (Admin, "AlbumService", "CreateToken"),
    (Reading, "QueueService", "FindJobs FindReviews FindDecisions CountDeadJobs CountReviews"),
    (Queues, "QueueService", "RequeueJob ResolveDeadJobs OfferDecision ResolveReview ResolveReviews RetryMedia"),
    (Pausing, "QueueService", "PauseConversation"),
    (WholeWorkspace, "StatusService", "GetStatus"),
    (Claiming, "WorkService", "ClaimJobs"),
    (Lease, "WorkService", "CompleteJob ExtendLease FailJob ReturnJob BeginSend EndSend Reply ShowTyping"),
    (Operator, "AdminService", "PutWorkspace GetWorkspace ListWorkspaces DeleteWorkspace"),
    (Admin, "AdminService", "Erase"),
    (Relay, "RelayService", "Apply ReportProgress Listen ReadReplyFile FindReplies SyncWorkspaces"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    /// Its request is empty, so it may still be refused for that.
    LetIn,
    Unauthenticated,
    Denied,
    NeedsMetadata,
    NoSuchWorkspace,
}

impl Outcome {
    fn of(code: Code, message: &str) -> Self {
        match code {
            Code::Unauthenticated => Unauthenticated,
            Code::PermissionDenied => Denied,
            Code::InvalidArgument if message.starts_with("albumd-workspace: ") => NeedsMetadata,
            Code::NotFound if message == "no such workspace" => NoSuchWorkspace,
            Code::Ok | Code::InvalidArgument | Code::NotFound => LetIn,
            _ => panic!("{code:?}: {message}"),
        }
    }
}

/// Where a token is good.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Nowhere,
    Acme,
    Everywhere,
}

struct Holder {
    name: &'static str,
    token: String,
    reach: Reach,
    may: &'static [Need],
}

impl Holder {
    fn expects(&self, need: Need, named: Option<&str>) -> Outcome {
        let if_it_may = |outcome| if self.may.contains(&need) { outcome } else { Denied };
        match (self.reach, need, named) {
            (_, Relay, _) if self.may.contains(&Relay) => LetIn,
            (_, Relay, _) | (Reach::Nowhere, ..) => Unauthenticated,
            (Reach::Acme, _, None | Some("acme")) => if_it_may(LetIn),
            (Reach::Acme, ..) => Denied,
            (_, Operator | Lease, _) | (_, Claiming, None) => if_it_may(LetIn),
            (_, Claiming, Some("nobody")) => if_it_may(NoSuchWorkspace),
            (_, _, Some("nobody")) => NoSuchWorkspace,
            (_, _, Some(_)) => if_it_may(LetIn),
            (_, _, None) => NeedsMetadata,
        }
    }
}

async fn holders(albumd: &Deployment) -> Vec<Holder> {
    let browser = async |work_queues, conversation: &str| {
        let scope = Some(pb::Scope { conversation_id: conversation.into(), ..Default::default() });
        let request = pb::CreateTokenRequest { scope, work_queues, lifetime: None };
        albumd.client("admin").api().create_token(request).await.unwrap().into_inner().token
    };
    let holder = |name, token, reach, may| Holder { name, token, reach, may };
    let (own, shared) = (|name| token("acme", name), |name| token("every", name));
    let (worker, endpoint) =
        (&[Reading, WholeWorkspace, Pausing, Claiming, Lease], &[Reading, WholeWorkspace, Pausing]);
    vec![
        holder("no token", String::new(), Reach::Nowhere, &[]),
        holder("a stranger", "unknown".into(), Reach::Nowhere, &[]),
        holder("intake", "token-relay".into(), Reach::Nowhere, &[Relay]),
        holder("a reader", own("reader"), Reach::Acme, &[Reading, WholeWorkspace]),
        holder("an admin", own("admin"), Reach::Acme, &[Reading, WholeWorkspace, Pausing, Queues, Admin]),
        holder("a worker", own("bot"), Reach::Acme, worker),
        holder("a workspace's own worker of the pool", own("pool"), Reach::Acme, worker),
        holder("an endpoint", own("hook"), Reach::Acme, endpoint),
        holder("a browser", browser(false, "").await, Reach::Acme, &[Reading, WholeWorkspace]),
        holder("a reviewer", browser(true, "").await, Reach::Acme, &[Reading, WholeWorkspace, Pausing, Queues]),
        holder("a reviewer of one chat", browser(true, "chat").await, Reach::Acme, &[Reading, Pausing, Queues]),
        holder("the pool", shared("pool"), Reach::Everywhere, worker),
        holder("a shared endpoint", shared("flow"), Reach::Everywhere, endpoint),
        holder(
            "an operator",
            shared("operator"),
            Reach::Everywhere,
            &[Reading, WholeWorkspace, Pausing, Queues, Admin, Operator],
        ),
    ]
}

/// The path of each RPC in the descriptors, with its row's need. It fails unless each has exactly one row.
fn calls() -> Vec<(String, Need, MethodDescriptorProto)> {
    let rows = CALLS.iter().flat_map(|(need, service, names)| names.split(' ').map(|name| (*service, name, *need)));
    let (mut rows, mut calls) = (Vec::from_iter(rows), Vec::new());
    for file in FileDescriptorSet::decode(albumd_proto::DESCRIPTORS).unwrap().file {
        for (service, method) in file.service.iter().flat_map(|it| it.method.iter().map(|method| (it.name(), method))) {
            let path = format!("{}.{service}/{}", file.package(), method.name());
            let row = rows.iter().position(|row| (row.0, row.1) == (service, method.name()));
            let (_, _, need) = rows.remove(row.unwrap_or_else(|| panic!("{path} has no row")));
            calls.push((path, need, method.clone()));
        }
    }
    assert_eq!(rows, [], "these rows are of no RPC");
    calls
}

/// Sends an empty message. A gRPC call that is refused says so in its headers.
async fn outcome(request: reqwest::RequestBuilder, content_type: &str) -> Outcome {
    let request = request.header("content-type", content_type);
    if content_type != "application/json" {
        let status = Status::from_header_map(request.body(vec![0; 5]).send().await.unwrap().headers());
        return status.map_or(LetIn, |status| Outcome::of(status.code(), status.message()));
    }
    let answer: serde_json::Value = request.body("{}").send().await.unwrap().text().await.unwrap().parse().unwrap();
    let code = match answer["code"].as_str() {
        None => Code::Ok,
        Some("unauthenticated") => Code::Unauthenticated,
        Some("permission_denied") => Code::PermissionDenied,
        Some("invalid_argument") => Code::InvalidArgument,
        Some("not_found") => Code::NotFound,
        Some(_) => panic!("{answer}"),
    };
    Outcome::of(code, answer["message"].as_str().unwrap_or_default())
}

#[tokio::test]
async fn each_token_may_make_only_its_own_calls_and_no_metadata_widens_that() {
    let push = format!(
        "push_url = 'http://127.0.0.1:{}', push_secrets = 'whsec_bmV3IHNlY3JldCBvZiB0aGUgdGVzdHM='",
        free_port()
    );
    let shared = format!(
        "operator_tokens = 'token-every-operator'
        settings_keys = 'settings-key-0123456789abcdef0123456789'
        consumers.pool.tokens = 'token-every-pool'
        consumers.flow = {{ tokens = 'token-every-flow', {push} }}\n"
    );
    let own = [consumer("bot", &[]), consumer("pool", &[]), consumer("hook", &[&push])].concat();
    let albumd = Deployment::running(Database::Sqlite, &(shared + &own)).await;
    let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).http2_prior_knowledge().build().unwrap();
    let (holders, mut wrong) = (holders(&albumd).await, Vec::new());

    for (path, need, method) in calls() {
        let has_json_form = !method.server_streaming() && !method.client_streaming() && need != Relay;
        let protocols = ["application/grpc", "application/grpc-web"].into_iter();
        for protocol in protocols.chain(has_json_form.then_some("application/json")) {
            for holder in &holders {
                for named in [None, Some("acme"), Some("other"), Some("nobody")] {
                    let mut request = http.post(format!("http://127.0.0.1:{}/{path}", albumd.albums_port));
                    if !holder.token.is_empty() {
                        request = request.bearer_auth(&holder.token);
                    }
                    if let Some(workspace) = named {
                        request = request.header("albumd-workspace", workspace);
                    }
                    let (got, expected) = (outcome(request, protocol).await, holder.expects(need, named));
                    if got != expected {
                        wrong.push(format!(
                            "{path} in {protocol} by {} in {named:?}: {got:?}, not {expected:?}",
                            holder.name
                        ));
                    }
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    // The operator's changes in a workspace are logged, and no read and no other holder's call is.
    let logs = albumd.logs();
    let logged = regex::Regex::new(r#"INFO.* call="(\w+)" workspace="(\w+)" operator=operator_tokens\[0\]"#).unwrap();
    let logged = BTreeSet::from_iter(logged.captures_iter(&logs).map(|line| line.extract().1));
    let changes = CALLS.iter().filter(|(need, ..)| matches!(need, Pausing | Queues | Admin));
    let changes = changes.flat_map(|(.., names)| names.split(' ')).flat_map(|name| [[name, "acme"], [name, "other"]]);
    assert_eq!(logged, changes.collect());
    assert!(!logs.contains("token-every"));
}
