//! Customers who sign up through the API, change their settings and leave, and the pool that serves them meanwhile.
//!
//! A name goes from one owner to the next, and each of them sends the same message ids.

use std::time::Duration;

use albumd_proto::v1 as pb;
use futures::future::join_all;
use rand::seq::IndexedRandom;
use tokio::time::sleep;
use tonic::{Code, Status};

use super::{
    clients::{Caller, answer, back_off},
    history::{Owner, PoolJob, Recorder, Trespass},
    model::{EVERY, REUSED_NAMES, WORKSPACES},
    system::System,
};
use crate::support::{
    Client, TIME_LIMIT, eventually,
    files::with_file,
    operator::shop,
    payloads::{With, sign, text},
    token,
};

const MESSAGES_OF_AN_OWNER: usize = 6;

pub(super) struct Owners {
    operator: Caller,
    albums: Vec<u16>,
    intakes: Vec<u16>,
    provider: String,
    http: reqwest::Client,
}

impl Owners {
    pub(super) fn new(system: &System, recorder: &Recorder) -> Self {
        Self {
            operator: Caller::new(EVERY, &token(EVERY, "operator"), system, recorder),
            albums: system.albums.clone(),
            intakes: system.routes.intakes.clone(),
            provider: system.routes.provider.clone(),
            http: reqwest::Client::builder().no_proxy().timeout(TIME_LIMIT).build().unwrap(),
        }
    }

    /// Gives each name to one owner after another until the round winds down, and to two at the least.
    pub(super) async fn come_and_go(&self) {
        let one_after_another = async |name| {
            let mut earlier_tokens = Vec::new();
            for nth in 0.. {
                earlier_tokens = self.play(name, &format!("{name}-owner-{nth}"), &earlier_tokens).await;
                if nth > 0 && self.operator.recorder.is_winding_down() {
                    break;
                }
                self.await_purge(name).await;
            }
        };
        join_all(REUSED_NAMES.map(one_after_another)).await;
    }

    pub(super) async fn await_purges(&self) {
        join_all(REUSED_NAMES.map(|name| self.await_purge(name))).await;
    }

    async fn await_purge(&self, name: &str) {
        self.persist("a purge", || async { self.operator.any().is_deleted(name).await.then_some(()) }).await;
    }

    /// Tries until there is a result. Each fault can start the work afresh, so the time limit counts from their end.
    async fn persist<T, F: Future<Output = Option<T>>>(&self, what: &str, attempt: impl Fn() -> F) -> T {
        while !self.operator.recorder.is_winding_down() {
            match attempt().await {
                Some(result) => return result,
                None => sleep(Duration::from_millis(100)).await,
            }
        }
        eventually(what, async || attempt().await).await
    }

    /// As [`answer`], and it also waits for a replica to learn of a change, and for an earlier try of its own to end.
    async fn call<T, F: Future<Output = Result<T, Status>>>(&self, call: impl Fn() -> F) -> T {
        let attempt = || async {
            match call().await {
                Ok(answer) => return Some(answer),
                Err(status) if matches!(status.code(), Code::Unauthenticated | Code::NotFound | Code::Aborted) => {}
                Err(status) => back_off(status).await,
            }
            None
        };
        self.persist("an owner's call", attempt).await
    }

    /// Returns the tokens that the owner had.
    async fn play(&self, name: &'static str, owner: &str, earlier_tokens: &[String]) -> Vec<String> {
        let (recorder, mut sent, mut reader) = (&self.operator.recorder, Vec::new(), String::new());
        // Its tries all go to one replica, so that none which a fault has held up can undo a later change.
        let operator = self.operator.any();
        for version in ["first", "second"] {
            let settings = shop(&format!("{owner}-{version}")).with("download_media", true);
            self.call(|| operator.put(name, settings.clone())).await;
            reader = settings["tokens"][0].as_str().unwrap().into();
            for _ in 0..MESSAGES_OF_AN_OWNER / 2 {
                sent.push(self.deliver(name, owner, sent.len()).await);
            }
        }
        let browser = self.call(|| async { operator.clone().in_workspace(name).browser_token().await }).await;
        let is_served = || sent.iter().all(|text| recorder.history().completions_of(text) > 0).then_some(());
        self.persist("the pool", || async { is_served() }).await;
        let page = self.call(|| async { self.client(&reader).api().list_messages(first_page()).await }).await;
        let listed = page.into_inner().messages.into_iter().map(|message| message.text).collect();
        self.trespass(name, &reader, earlier_tokens).await;
        recorder.history().owners.push(Owner { name: owner.into(), sent, listed });

        // The deletion meets this message's download and its job on their way.
        self.deliver(name, owner, MESSAGES_OF_AN_OWNER).await;
        self.call(|| operator.delete(name)).await;
        vec![reader, browser]
    }

    fn client(&self, token: &str) -> Client {
        Client::new(*self.albums.choose(&mut rand::rng()).unwrap(), token)
    }

    /// Posts a message until it is acknowledged, and returns its text.
    async fn deliver(&self, name: &str, owner: &str, number: usize) -> String {
        let (route, id, words) = (format!("{name}/wa"), number.to_string(), format!("{owner}-{number}"));
        let file = format!("{}/files/{words}", self.provider);
        let event = if number.is_multiple_of(2) { with_file(&id, file) } else { text(&id) };
        let body = event.with("data.message.text", &words).to_string();
        let post = || async {
            let port = *self.intakes.choose(&mut rand::rng()).unwrap();
            let request = self.http.post(format!("http://127.0.0.1:{port}/webhooks/{route}"));
            let status = request.headers(sign(&route, body.as_bytes())).body(body.clone()).send().await.ok()?.status();
            assert!(status == 200 || status == 503, "{words} was answered with {status}");
            (status == 200).then_some(())
        };
        self.persist("a 200", post).await;
        words
    }

    /// Has every kind of token ask for what is not its own.
    async fn trespass(&self, name: &str, reader: &str, earlier_tokens: &[String]) {
        let neighbour = WORKSPACES[0];
        let list = |token: &str, workspace: &str| {
            let client = self.client(token).in_workspace(workspace);
            async move { client.api().list_messages(first_page()).await }
        };
        for token in earlier_tokens {
            self.note("ListMessages by an earlier owner", &[Code::Unauthenticated], || list(token, name)).await;
        }
        // A replica may have yet to learn of a new token.
        let denied = &[Code::PermissionDenied, Code::Unauthenticated];
        self.note("ListMessages in a neighbour", denied, || list(reader, neighbour)).await;
        self.note("ListMessages by a neighbour", denied, || list(&token(neighbour, "admin"), name)).await;
        for token in [reader, &token(EVERY, "worker"), &token(neighbour, "admin")] {
            self.note("DeleteWorkspace", denied, || async { self.client(token).delete(name).await }).await;
        }
        let foreign = answer(async || list(&token(EVERY, "operator"), neighbour).await).await.into_inner().messages;
        for (holder, message) in ["operator", "worker"].into_iter().zip(foreign) {
            let (client, id) = (self.client(&token(EVERY, holder)).in_workspace(name), message.id);
            let get = || async { client.api().get_message(pb::GetMessageRequest { id: id.clone() }).await };
            self.note("GetMessage under another workspace's name", &[Code::NotFound], get).await;
        }
    }

    async fn note<T, F>(&self, call: &'static str, refusals: &'static [Code], attempt: impl Fn() -> F)
    where
        F: Future<Output = Result<T, Status>>,
    {
        let answer = answer(async || match attempt().await {
            Ok(_) => Ok(Code::Ok),
            Err(status) if refusals.contains(&status.code()) => Ok(status.code()),
            Err(status) => Err(status),
        });
        let answer = answer.await;
        self.operator.recorder.history().trespasses.push(Trespass { call, answer, refusals });
    }
}

fn first_page() -> pb::ListMessagesRequest {
    pb::ListMessagesRequest::default()
}

impl Caller {
    /// Completes an owner's job with the pool's token.
    pub(super) async fn serve_an_owner(&self, job: pb::Job) {
        let is_completed = loop {
            match self.any().complete(&job).await {
                Ok(()) => break true,
                Err(status) if matches!(status.code(), Code::FailedPrecondition | Code::NotFound) => break false,
                Err(status) => back_off(status).await,
            }
        };
        let text = job.messages.into_iter().map(|message| message.text).collect();
        self.recorder.history().pool_jobs.push(PoolJob { workspace: job.workspace, text, is_completed });
    }
}
