//! One push: a request that is signed as the Standard Webhooks specification says.

use std::{sync::Arc, time::Duration};

use albumd_platform::{address::AddressRule, secret::Secret, standard_webhooks::WebhookKey, time::Time};
use albumd_proto::v1 as pb;
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::Response;
use url::Url;

use super::{
    answer::LARGEST_ANSWER,
    client::{ClientOptions, PushClient},
};
use crate::settings::Consumer;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const LONGEST_RETRY_AFTER: Duration = Duration::from_hours(1);

/// What a proxy answers when the endpoint behind it took too long. The second is Cloudflare's.
const PROXY_TIMEOUTS: [u16; 2] = [504, 524];

/// A push that did not get a 2xx answer.
pub(super) struct PushFailure {
    pub cause: String,
    /// The least that the endpoint asked to be left alone for.
    pub retry_after: Duration,
    /// The request may have been written, and the endpoint's answer did not come. So the endpoint may have acted on it.
    pub is_unanswered: bool,
}

/// What pushes need of the settings outside their workspace's.
#[derive(PartialEq)]
pub(crate) struct PushSettings {
    /// Where a consumer reaches this service to read a job's files.
    pub public_url: Url,
    pub address_rule: AddressRule,
}

/// A consumer's `push_url`.
pub(super) struct Endpoint {
    url: Secret,
    keys: Vec<WebhookKey>,
    public_url: Url,
    client: Arc<PushClient>,
    timeout: Duration,
    /// Whether its answers are read, since they may hold replies.
    has_replies: bool,
}

impl Endpoint {
    /// Returns `None` if the consumer has no `push_url`. `is_stored` says that its workspace came through the API.
    pub(super) fn of(consumer: &Consumer, is_stored: bool, settings: &PushSettings) -> Option<Self> {
        let url = consumer.push_url.clone()?;
        let client = PushClient::shared(ClientOptions {
            // A kept connection that the endpoint is just closing looks like a request that got no answer. So each
            // request has a connection of its own wherever that would open a review.
            keeps_connections: !consumer.pushes_once(),
            // It is the shorter limit, so that a host that cannot be reached is told from one that does not answer.
            connect_timeout: CONNECT_TIMEOUT.min(consumer.push_timeout / 2),
            address_rule: (is_stored && consumer.has_own_push_url).then(|| settings.address_rule.clone()),
        });
        let (keys, public_url) = (consumer.push_keys(), settings.public_url.clone());
        Some(Self { url, keys, public_url, client, timeout: consumer.push_timeout, has_replies: consumer.push_replies })
    }

    /// Gives the body of the answer if that may hold a reply. A body that is too large is cut just past the limit.
    pub(super) async fn deliver(&self, webhook_id: &str, job: pb::Job) -> Result<Option<Vec<u8>>, PushFailure> {
        let answered = async {
            let (mut response, mut body) = (self.send(webhook_id, job).await?, Vec::new());
            while self.has_replies
                && response.status().is_success()
                && body.len() <= LARGEST_ANSWER
                && let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)?
            {
                body.extend(chunk);
            }
            anyhow::Ok((response, body))
        };
        match answered.await {
            Ok((response, body)) if response.status().is_success() => Ok(self.has_replies.then_some(body)),
            Ok((response, _)) => Err(PushFailure {
                cause: format!("push_url answered {}", response.status()),
                retry_after: retry_after(&response).unwrap_or_default(),
                is_unanswered: PROXY_TIMEOUTS.contains(&response.status().as_u16()),
            }),
            Err(error) => Err(PushFailure {
                cause: cause_of(&error),
                retry_after: Duration::ZERO,
                is_unanswered: error.downcast_ref::<reqwest::Error>().is_some_and(|error| !error.is_connect()),
            }),
        }
    }

    async fn send(&self, webhook_id: &str, job: pb::Job) -> anyhow::Result<Response> {
        let body = self.body(job)?;
        let timestamp = Time::now().seconds();
        let signatures =
            Vec::from_iter(self.keys.iter().map(|key| key.sign(webhook_id, timestamp, body.as_bytes()))).join(" ");
        let request = self
            .client
            .post(self.url.expose().parse()?)?
            .timeout(self.timeout)
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", webhook_id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", signatures)
            .body(body);
        // The URL may hold a secret, and the error goes into the log and into the job.
        Ok(request.send().await.map_err(reqwest::Error::without_url)?)
    }

    /// The job as JSON, with absolute links. The lease is left out, because the pusher holds it.
    fn body(&self, mut job: pb::Job) -> anyhow::Result<String> {
        let messages = job.messages.iter_mut().chain(job.rest_of_turn.iter_mut().flat_map(|part| &mut part.messages));
        let files = messages.flat_map(|message| &mut message.attachments);
        for url in files.flat_map(|file| [&mut file.url, &mut file.thumbnail_url]).filter(|url| !url.is_empty()) {
            url.insert_str(0, self.public_url.as_str().trim_end_matches('/'));
        }
        let messages = job.messages.iter().chain(job.rest_of_turn.iter().flat_map(|part| &part.messages));
        job.text =
            Vec::from_iter(messages.clone().map(|message| &*message.text).filter(|text| !text.is_empty())).join("\n");
        job.files = messages.flat_map(|message| message.attachments.clone()).collect();
        let mut json = albumd_proto::to_json(&job).map_err(anyhow::Error::from_boxed)?;
        if let Some(fields) = json.as_object_mut() {
            fields.retain(|name, _| !name.starts_with("lease"));
        }
        Ok(json.to_string())
    }
}

fn cause_of(error: &anyhow::Error) -> String {
    match error.downcast_ref::<reqwest::Error>() {
        Some(error) if error.is_timeout() && !error.is_connect() => {
            "push_url gave no answer within push_timeout".into()
        }
        _ => format!("push_url: {}", error.root_cause()),
    }
}

fn retry_after(response: &Response) -> Option<Duration> {
    let seconds = response.headers().get(RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    Some(Duration::from_secs(seconds).min(LONGEST_RETRY_AFTER))
}
