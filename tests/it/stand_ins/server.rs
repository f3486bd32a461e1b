//! The one server that plays every provider.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use axum::{
    Router,
    body::Body,
    extract::DefaultBodyLimit,
    http::{StatusCode, request::Parts},
    response::{Html, IntoResponse, Response},
};
use bytes::Bytes;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::Value;
use tokio::{net::TcpListener, sync::watch, time::sleep};

use super::{
    chat::{Chat, ChatState, Fault, Seen},
    dialect::{Call, Content, Draft, Offered, Refusal, invalid, now, plain, require},
    kind::{Address, Kind, Variant},
    request::{File, Request},
};
use crate::support::{
    TIME_LIMIT,
    payloads::{PUBLIC_URL, sign},
};

/// It serves until the runtime ends. Clones are the same server.
#[derive(Clone)]
pub(crate) struct Providers {
    pub port: u16,
    intakes: Arc<[u16]>,
    http: reqwest::Client,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub(super) struct State {
    pub chats: HashMap<u64, watch::Sender<ChatState>>,
    pub uploads: Vec<File>,
    mistakes: Vec<String>,
    random_faults: Option<StdRng>,
}

impl Providers {
    /// `intakes` are the loopback ports that `intake.public_url` stands for.
    pub(crate) async fn start(intakes: &[u16]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(TIME_LIMIT / 4);
        let http = http.redirect(reqwest::redirect::Policy::none()).build().unwrap();
        let port = listener.local_addr().unwrap().port();
        let providers = Self { port, intakes: intakes.into(), http, state: Arc::default() };
        tokio::spawn(axum::serve(listener, providers.router()).into_future());
        providers
    }

    pub(crate) fn router(&self) -> Router {
        let this = self.clone();
        Router::new().fallback(move |head, body| this.clone().answer(head, body)).layer(DefaultBodyLimit::disable())
    }

    pub(crate) fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// A new customer of one account.
    pub(crate) fn chat(&self, workspace: &str, kind: Kind, account: u64, variant: Variant) -> Chat {
        let chats = &mut self.state().chats;
        let customer = 1_000_001 + chats.len() as u64;
        let address = Address { workspace: workspace.into(), kind, account, variant, customer };
        let state = watch::Sender::new(ChatState::new(address.clone()));
        chats.insert(customer, state.clone());
        Chat { address, providers: self.clone(), state }
    }

    /// Why calls were refused that no right sender would have made.
    pub(crate) fn mistakes(&self) -> Vec<String> {
        self.state().mistakes.clone()
    }

    /// With a seed, some calls meet a fault, and some reports are lost, late or repeated.
    pub(crate) fn set_random_faults(&self, seed: Option<u64>) {
        self.state().random_faults = seed.map(StdRng::seed_from_u64);
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// A number below `end`, while faults are random.
    fn draw(&self, end: u64) -> Option<u64> {
        self.state().random_faults.as_mut().map(|random| random.random_range(0..end))
    }

    /// Repeats a request to intake for as long as that is down.
    async fn ask_intake(&self, path: &str, request: impl Fn(String) -> reqwest::RequestBuilder) -> reqwest::Response {
        let start = Instant::now();
        loop {
            let port = *self.intakes.choose(&mut rand::rng()).unwrap();
            match request(format!("http://127.0.0.1:{port}{path}")).send().await {
                Ok(response) if response.status().is_success() || response.status().is_redirection() => {
                    return response;
                }
                Ok(response) if matches!(response.status().as_u16(), 400..=404 | 410) => return response,
                failure => assert!(start.elapsed() < 3 * TIME_LIMIT, "intake stays down: {failure:?}"),
            }
            sleep(Duration::from_millis(100)).await;
        }
    }

    /// Posts a signed webhook until it is acknowledged.
    pub(super) async fn deliver(&self, route: &str, webhook: &Value) {
        let body = if route.contains("/twilio") {
            let fields = webhook.as_object().unwrap().iter().map(|(name, value)| (name, plain(value)));
            url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
        } else {
            webhook.to_string()
        };
        let post = |url| self.http.post(url).headers(sign(route, body.as_bytes())).body(body.clone());
        let response = self.ask_intake(&format!("/webhooks/{route}"), post).await;
        if response.status() != 200 || response.headers().contains_key("albumd-held") {
            self.state().mistakes.push(format!("{route} did not take {body}: {response:?}"));
        }
    }

    /// Only intake's own URLs are fetched, so nothing leaves loopback.
    async fn fetch(&self, url: &str) -> Result<File, Refusal> {
        let path = url.strip_prefix(PUBLIC_URL).filter(|path| path.starts_with('/'));
        let path = path.ok_or_else(|| invalid(&format!("{url:?} is not under intake.public_url")))?;
        loop {
            let response = self.ask_intake(path, |url| self.http.get(url)).await;
            require(response.status() == 200, &format!("a file's URL answers {}", response.status()))?;
            let mime_type = response.headers().get("content-type").map_or("", |value| value.to_str().unwrap()).into();
            if let Ok(bytes) = response.bytes().await {
                return Ok(File { bytes, mime_type, name: String::new() });
            }
        }
    }

    async fn take(&self, offers: Vec<Offered>) -> Result<Vec<File>, Refusal> {
        let mut files = Vec::new();
        for Offered(content, types, size) in offers {
            let file = match content {
                Content::Url(url) => self.fetch(&url).await?,
                Content::File(file) => file,
            };
            let is_taken = types.iter().any(|start| file.mime_type.starts_with(start));
            require(is_taken && (1..=size).contains(&file.bytes.len()), &format!("{file:?} is not taken there"))?;
            files.push(file);
        }
        Ok(files)
    }

    async fn answer(self, head: Parts, body: Bytes) -> Response {
        let Some(request) = Request::read(self.clone(), head, body).await else {
            return StatusCode::NOT_FOUND.into_response();
        };
        let dialect = request.kind.dialect();
        let answered = match dialect.read(&request) {
            Ok(Call::Send(draft)) => self.send(draft, &request).await,
            Ok(Call::Typing { to, is_on, delay, answer }) => {
                self.chat_at(to).change(|chat| chat.typing.push(is_on));
                sleep(Duration::from_millis(delay)).await;
                Ok(answer)
            }
            Ok(Call::Other(answer)) => Ok(answer),
            Err(refusal) => Err(refusal),
        };
        answered.unwrap_or_else(|refusal| {
            if refusal != Refusal::NotFound {
                let fields = String::from_iter(request.fields.to_string().chars().take(500));
                self.state().mistakes.push(format!("{:?} {}: {refusal:?} in {fields}", request.kind, request.path));
            }
            dialect.refused(&refusal, &request)
        })
    }

    fn chat_at(&self, address: Address) -> Chat {
        Chat { state: self.state().chats[&address.customer].clone(), address, providers: self.clone() }
    }

    fn random_fault(&self) -> Option<Fault> {
        Some(match self.draw(100)? {
            0..6 => Fault::NotNow,
            6..8 => Fault::Refuse,
            8..10 => Fault::FailBeforeAccepting,
            10..14 => Fault::FailAfterAccepting,
            14..18 => Fault::HangUpAfterAccepting,
            18 => Fault::TimeOut,
            19..23 => Fault::ReportThenAnswer,
            23..25 => Fault::ReportThenHangUp,
            _ => return None,
        })
    }

    async fn send(&self, draft: Draft, request: &Request) -> Result<Response, Refusal> {
        let Draft { to, text, files, previews, quote, mark, key, id, messages } = draft;
        let (chat, dialect, at) = (self.chat_at(to), request.kind.dialect(), Instant::now());
        require(!text.trim().is_empty() || !files.is_empty(), "the message is empty")?;
        let (random_fault, is_token) = (self.random_fault(), request.fields["replyToken"].is_string());
        let fault = chat.change(|chat| {
            let fault = chat.script.pop_front().or(random_fault).unwrap_or(chat.standing_fault);
            chat.tries.push((at, fault));
            fault
        });
        match fault {
            Fault::NotNow => return Ok(dialect.refused(&Refusal::NotNow(chat.state().retry_after), request)),
            Fault::Refuse => return Ok(dialect.refused(&Refusal::Blocked, request)),
            Fault::RefuseCredentials => return Ok(dialect.refused(&Refusal::Unauthorized, request)),
            Fault::FailBeforeAccepting => return Ok((StatusCode::BAD_GATEWAY, Html("Bad Gateway")).into_response()),
            _ if is_token && !chat.state().has_fresh_tokens => {
                return Ok(dialect.refused(&Refusal::SpentToken, request));
            }
            _ => {}
        }
        let (files, _) = (self.take(files).await?, self.take(previews).await?);

        let (seen, is_new) = chat.change(|chat| {
            if let Some(first) = chat.seen.iter().find(|seen| key.is_some() && seen.key == key) {
                return (first.clone(), false);
            }
            let ids = (0..messages).map(|_| id.clone().unwrap_or_else(|| dialect.id(chat.next_number()))).collect();
            let fields = request.fields.clone();
            let seen = Seen { ids, text, files, quote, fields, at, time: now(), mark, key };
            chat.seen.push(seen.clone());
            (seen, true)
        });
        let answer = match is_new {
            true => dialect.accepted(&chat.address, &seen),
            false if is_token => dialect.refused(&Refusal::SpentToken, request),
            false if request.kind == Kind::Line && seen.fields != request.fields => {
                return Err(invalid("a retry key came again with another body"));
            }
            false => dialect.repeated(&chat.address, &seen),
        };
        if is_new && chat.state().is_reported {
            match fault {
                Fault::ReportThenAnswer | Fault::ReportThenHangUp => chat.reports_as_usual(&seen).await,
                _ => self.report_later(&chat, &seen),
            }
        }
        Ok(match fault {
            Fault::FailAfterAccepting => dialect.refused(&Refusal::Broken, request),
            // A body that fails at once ends the connection before the head has left.
            Fault::HangUpAfterAccepting | Fault::ReportThenHangUp => {
                Body::from_stream(futures::stream::iter([Err::<Bytes, _>("hung up")])).into_response()
            }
            Fault::TimeOut => std::future::pending().await,
            _ => answer,
        })
    }

    fn report_later(&self, chat: &Chat, seen: &Seen) {
        for &report in chat.kind().dialect().usual_reports() {
            let copies = match self.draw(10) {
                Some(0) => 0,
                Some(1) => 2,
                _ => 1,
            };
            for _ in 0..copies {
                let delay = match self.draw(20) {
                    Some(0) => self.draw(45_000),
                    _ => self.draw(500),
                };
                let (chat, seen) = (chat.clone(), seen.clone());
                tokio::spawn(async move {
                    sleep(Duration::from_millis(delay.unwrap_or(0))).await;
                    chat.reports(&seen, report).await
                });
            }
        }
    }
}
