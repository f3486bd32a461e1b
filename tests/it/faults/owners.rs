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
    round::settle,
    system::System,
};
use crate::support::{
    Client, TIME_LIMIT,
    files::with_file,
    operator::shop,
    payloads::{With, sign, text},
    token, within,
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

    /// Gives each name to one owner after another, until the round winds down.
    pub(super) async fn come_and_go(&self) {
        let one_after_another = async |name| {
            let mut earlier_tokens = Vec::new();
            for nth in 0.. {
                earlier_tokens = self.play(name, &format!("{name}-owner-{nth}"), &earlier_tokens).await;
                while !self.operator.any().is_deleted(name).await && !self.operator.recorder.is_winding_down() {
                    sleep(Duration::from_millis(200)).await;
                }
                if self.operator.recorder.is_winding_down() {
                    break;
                }
            }
        };
        join_all(REUSED_NAMES.map(one_after_another)).await;
    }

    pub(super) async fn await_purges(&self) {
        let are_deleted = || join_all(REUSED_NAMES.map(|name| self.operator.any().is_deleted(name)));
        settle(async || are_deleted().await.into_iter().filter(|is_deleted| !is_deleted).count()).await;
    }

    /// Returns the tokens that the owner had.
    async fn play(&self, name: &'static str, owner: &str, earlier_tokens: &[String]) -> Vec<String> {
        let (recorder, mut sent, mut reader) = (&self.operator.recorder, Vec::new(), String::new());
        // Its tries all go to one replica, so that none which a fault has held up can undo a later change.
        let operator = self.operator.any();
        for version in ["first", "second"] {
            let settings = shop(&format!("{owner}-{version}")).with("download_media", true);
            patiently(|| operator.put(name, settings.clone())).await;
            reader = settings["tokens"][0].as_str().unwrap().into();
            for _ in 0..MESSAGES_OF_AN_OWNER / 2 {
                sent.push(self.deliver(name, owner, sent.len()).await);
            }
        }
        let browser = patiently(|| async { operator.clone().in_workspace(name).browser_token().await }).await;
        settle(async || sent.iter().filter(|text| recorder.history().completions_of(text) == 0).count()).await;
        let page = patiently(|| async { self.client(&reader).api().list_messages(first_page()).await }).await;
        let listed = page.into_inner().messages.into_iter().map(|message| message.text).collect();
        self.trespass(name, &reader, earlier_tokens).await;
        recorder.history().owners.push(Owner { name: owner.into(), sent, listed });

        // The deletion meets this message's download and its job on their way.
        self.deliver(name, owner, MESSAGES_OF_AN_OWNER).await;
        patiently(|| operator.delete(name)).await;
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
        loop {
            let port = *self.intakes.choose(&mut rand::rng()).unwrap();
            let request = self.http.post(format!("http://127.0.0.1:{port}/webhooks/{route}"));
            match request.headers(sign(&route, body.as_bytes())).body(body.clone()).send().await {
                Ok(response) if response.status() == 200 => return words,
                Ok(response) => assert_eq!(response.status(), 503, "the answer to {words}"),
                Err(_) => {}
            }
            sleep(Duration::from_millis(100)).await;
        }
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

/// As [`answer`], and it also waits for a replica to learn of a change, and for an earlier try of its own to end.
async fn patiently<T, F: Future<Output = Result<T, Status>>>(call: impl Fn() -> F) -> T {
    within("a change to a workspace", async {
        loop {
            match call().await {
                Ok(answer) => return answer,
                Err(status) if matches!(status.code(), Code::Unauthenticated | Code::NotFound | Code::Aborted) => {
                    sleep(Duration::from_millis(100)).await;
                }
                Err(status) => back_off(status).await,
            }
        }
    })
    .await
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
