//! One request to a provider's API for a reply. It is made once, follows no redirect, and no cause shows its secrets.

use std::time::Duration;

use albumd_platform::{media, secret::Secret};
use anyhow::bail;
use http::{Method, header::CONTENT_TYPE};
use reqwest::RequestBuilder;
use serde_json::Value;
use url::{Url, form_urlencoded};

use super::answer::Answer;
use crate::{
    message::{NotSent, SendOutcome},
    providers::common::{
        api::read_answer,
        file::retry_after,
        http_clients::{HttpClients, Manner},
        json,
    },
};

pub(super) const UNREADABLE: &str = "cannot read a file from the media store";

const LARGEST_ANSWER: usize = 1 << 20;
const LONGEST_CAUSE: usize = 300;

/// Of a request that is no send. Its caller limits the time of a send.
const TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Request {
    builder: Result<RequestBuilder, String>,
    secrets: Vec<String>,
}

impl Request {
    pub(crate) fn new(http: &HttpClients, method: Method, url: Url) -> Self {
        let builder = http.request(Manner::Sending, method, url).map_err(|error| error.to_string());
        Self { builder, secrets: Vec::new() }
    }

    pub(crate) fn with(self, change: impl FnOnce(RequestBuilder) -> RequestBuilder) -> Self {
        Self { builder: self.builder.map(change), ..self }
    }

    /// Keeps these out of every cause, since a provider may repeat them in an error.
    pub(crate) fn hiding<'a>(mut self, secrets: impl IntoIterator<Item = &'a Secret>) -> Self {
        self.secrets.extend(secrets.into_iter().map(|secret| secret.expose().into()));
        self
    }

    pub(crate) fn bearer(self, token: &Secret) -> Self {
        self.with(|request| request.bearer_auth(token.expose())).hiding([token])
    }

    pub(crate) fn key(self, header: &'static str, key: &Secret) -> Self {
        self.with(|request| request.header(header, key.expose())).hiding([key])
    }

    pub(crate) fn json(self, body: &Value) -> Self {
        self.with(|request| request.json(body))
    }

    pub(crate) fn form(self, fields: &[(String, String)]) -> Self {
        let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.with(|request| request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form))
    }

    /// Makes the request that the customer may see. `sort` says what an answer means.
    pub(crate) async fn send(self, sort: impl FnOnce(&Answer) -> SendOutcome) -> SendOutcome {
        let mut outcome = exchange(self.builder).await.map_or_else(|failure| failure, |answer| sort(&answer));
        if let Some(cause) = cause_in(&mut outcome) {
            *cause = presentable(cause, self.secrets);
        }
        outcome
    }

    /// Uploads a file for the id that `sort` finds. The customer sees nothing of that, so it can always be repeated.
    pub(crate) async fn upload(self, sort: impl FnOnce(&Answer) -> SendOutcome) -> Result<String, NotSent> {
        match self.send(sort).await {
            SendOutcome::Accepted(ids) => Ok(ids.concat()),
            SendOutcome::NotSent(not_sent) => Err(not_sent),
            SendOutcome::Unknown(cause) => Err(NotSent::ForNow(format!("cannot upload a file: {cause}"))),
        }
    }

    /// Makes a request that sends no message, and gives the JSON of its success.
    pub(crate) async fn ask(self) -> anyhow::Result<Value> {
        match exchange(self.builder.map(|request| request.timeout(TIMEOUT))).await {
            Ok(answer) if answer.is_success() => Ok(answer.body),
            Ok(answer) => bail!(answer.cause("")),
            Err(mut failure) => bail!(presentable(cause_in(&mut failure).map_or("", |cause| cause), self.secrets)),
        }
    }
}

async fn exchange(request: Result<RequestBuilder, String>) -> Result<Answer, SendOutcome> {
    let response = request.map_err(NotSent::ForNow)?.send().await.map_err(without_answer)?;
    let (status, retry_after) = (response.status().as_u16(), retry_after(response.headers()));
    let body = read_answer(response, LARGEST_ANSWER).await.ok().and_then(|body| json::parse(&body).ok());
    Ok(Answer { status, body: body.unwrap_or_default(), retry_after })
}

fn without_answer(error: reqwest::Error) -> SendOutcome {
    if error.is_builder() {
        return NotSent::ForGood("a credential of the source cannot be sent in a header".into()).into();
    }
    let (is_connect, error) = (error.is_connect(), anyhow::Error::from(error.without_url()));
    if is_connect {
        NotSent::ForNow(format!("cannot connect to the provider: {}", error.root_cause())).into()
    } else if error.chain().any(|cause| cause.is::<media::Error>()) {
        // The request stopped short of the length that it had stated.
        NotSent::ForNow(UNREADABLE.into()).into()
    } else {
        SendOutcome::Unknown(format!("the provider gave no answer: {}", error.root_cause()))
    }
}

fn cause_in(outcome: &mut SendOutcome) -> Option<&mut String> {
    use NotSent::{ForGood, ForNow, NeedsFallback, TooFast, TooFastForChat};
    match outcome {
        SendOutcome::Accepted(_) => None,
        SendOutcome::Unknown(cause)
        | SendOutcome::NotSent(
            ForNow(cause) | TooFast(cause, _) | TooFastForChat(cause, _) | NeedsFallback(cause) | ForGood(cause),
        ) => Some(cause),
    }
}

/// One short line without the secrets, and without any URL, since a signed one is a secret too.
fn presentable(cause: &str, mut secrets: Vec<String>) -> String {
    // One secret may be a part of another.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    let cause = secrets.iter().fold(cause.to_owned(), |cause, secret| cause.replace(secret, "…"));
    let words = cause.split(|it: char| it.is_whitespace() || it.is_control()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.map(|word| if word.contains("://") { "…" } else { word }));
    words.join(" ").chars().take(LONGEST_CAUSE).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_one_short_line_with_no_secret_and_no_url() {
        let secrets = || vec!["abc".into(), "abcdef".into()];
        let cause = presentable("bad key 'abcdef'\r\n\u{1b}for \"https://a.example/files/x\" and abc", secrets());
        assert_eq!(cause, "bad key '…' for … and …");
        assert_eq!(presentable(&"é".repeat(1000), secrets()).chars().count(), LONGEST_CAUSE);
    }
}
