//! Jobs as HTTP requests, signed to the Standard Webhooks specification. To the desk, this is one more worker.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    claim::{LEASE, while_held},
    secret::Secret,
    span_in,
    tasks::{Tasks, Worker},
    time::Time,
};
use albumd_proto::v1 as pb;
use base64::{Engine, engine::general_purpose::STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Client, redirect::Policy};
use sha2::Sha256;
use tokio::sync::Semaphore;
use tracing::Instrument;
use url::Url;

use super::{Claim, Desk, Report, Retry, desk::Lent};
use crate::{Consumer, api::Error};

/// Requests in flight, for each consumer on each replica.
const PARALLEL: usize = 16;
const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

/// The key that a secret stands for.
pub(crate) fn key(secret: &Secret) -> Option<Hmac<Sha256>> {
    let text = secret.expose();
    let key = STANDARD.decode(text.strip_prefix("whsec_").unwrap_or(text)).ok().filter(|key| !key.is_empty())?;
    Hmac::new_from_slice(&key).ok()
}

#[derive(Clone)]
pub(crate) struct Pusher {
    endpoint: Arc<Endpoint>,
    slots: Arc<Semaphore>,
    tasks: Tasks,
}

struct Endpoint {
    desk: Arc<Desk>,
    consumer: String,
    url: Secret,
    keys: Vec<Hmac<Sha256>>,
    public_url: Url,
    client: Client,
}

impl Pusher {
    /// `None` if the consumer has no `push_url`.
    pub(crate) fn new(
        desk: &Arc<Desk>,
        name: &str,
        consumer: &Consumer,
        public_url: &Url,
        tasks: &Tasks,
    ) -> anyhow::Result<Option<Self>> {
        let Some(url) = consumer.push_url.clone() else { return Ok(None) };
        let endpoint = Endpoint {
            desk: desk.clone(),
            consumer: name.into(),
            url,
            keys: consumer.push_secrets.iter().filter_map(key).collect(),
            public_url: public_url.clone(),
            client: Client::builder()
                .no_proxy()
                .redirect(Policy::none())
                .user_agent("albumd")
                .timeout(PATIENCE)
                .build()?,
        };
        Ok(Some(Self { endpoint: Arc::new(endpoint), slots: Arc::new(Semaphore::new(PARALLEL)), tasks: tasks.clone() }))
    }
}

impl Worker for Pusher {
    async fn step(&mut self) -> anyhow::Result<()> {
        drop(self.slots.acquire().await?);
        let claim =
            Claim { consumer: self.endpoint.consumer.clone(), max_jobs: self.slots.available_permits(), lease: LEASE };
        for lent in self.endpoint.desk.claim(claim, LONGEST_WAIT, std::future::pending()).await? {
            let (endpoint, slot) = (self.endpoint.clone(), self.slots.clone().acquire_owned().await?);
            let span = span_in!(lent.trace, "push", otel.kind = "client", consumer = endpoint.consumer);
            let push = async move {
                if let Err(error) = endpoint.push(lent).await {
                    tracing::warn!(consumer = endpoint.consumer, "the result of a push was not recorded: {error}");
                }
                drop(slot);
            };
            // Shutdown waits for it, so that a restart repeats no push that it need not.
            self.tasks.spawn_graceful(push.instrument(span));
        }
        Ok(())
    }
}

impl Endpoint {
    async fn push(&self, Lent { lease, job, .. }: Lent) -> Result<(), Error> {
        let renew = || async {
            match self.desk.report(&self.consumer, lease, Report::Extend(LEASE)).await {
                Err(Error::Conflict(_) | Error::NotFound(_)) => Ok(false),
                other => other.map(|_| true),
            }
        };
        let id = format!("{}_{}", lease.decision, self.consumer);
        let report = match while_held(self.send(&id, job), renew).await {
            None => return Ok(()),
            Some(Ok(report)) => report,
            Some(Err(error)) => {
                Report::Fail { cause: error.root_cause().to_string(), retry: Retry::BackOff(Duration::ZERO) }
            }
        };
        if let Report::Fail { cause, .. } = &report {
            tracing::warn!(consumer = self.consumer, decision_id = %lease.decision, "a push failed: {cause}");
        }
        self.desk.report(&self.consumer, lease, report).await.map(drop)
    }

    async fn send(&self, id: &str, job: pb::Job) -> anyhow::Result<Report> {
        let (body, timestamp) = (self.body(job)?, Time::now().seconds());
        let sign = |key: &Hmac<Sha256>| {
            let mac = key.clone().chain_update(format!("{id}.{timestamp}.")).chain_update(&body);
            format!("v1,{}", STANDARD.encode(mac.finalize().into_bytes()))
        };
        let request = self.client.post(self.url.expose()).header(CONTENT_TYPE, "application/json");
        let request = request.header("webhook-id", id).header("webhook-timestamp", timestamp);
        let request = request.header("webhook-signature", Vec::from_iter(self.keys.iter().map(sign)).join(" "));
        let response = request.body(body).send().await.map_err(reqwest::Error::without_url)?;
        if response.status().is_success() {
            return Ok(Report::Complete);
        }
        let asked =
            response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok()).map(Duration::from_secs);
        let retry = Retry::BackOff(asked.unwrap_or_default().min(LONGEST_WAIT));
        Ok(Report::Fail { cause: format!("push_url answered {}", response.status()), retry })
    }

    /// The job as JSON, with absolute links and without the lease, which is ours.
    fn body(&self, mut job: pb::Job) -> anyhow::Result<String> {
        let messages = job.messages.iter_mut().chain(job.rest_of_turn.iter_mut().flat_map(|part| &mut part.messages));
        for file in messages.flat_map(|message| &mut message.attachments).filter(|file| !file.url.is_empty()) {
            file.url.insert_str(0, self.public_url.as_str().trim_end_matches('/'));
        }
        let mut json = albumd_proto::to_json(&job).map_err(anyhow::Error::from_boxed)?;
        json.as_object_mut().into_iter().for_each(|members| members.retain(|name, _| !name.starts_with("lease")));
        Ok(json.to_string())
    }
}
