//! One customer: what they say, what they see, and what goes wrong on the way to them.

use std::{collections::VecDeque, time::Instant};

use albumd_proto::v1 as pb;
use serde_json::Value;
use tokio::sync::watch;

use super::{
    dialect::Report,
    kind::{Address, Kind},
    request::File,
    server::Providers,
};
use crate::support::within;

/// What one accepted call showed to the customer.
#[derive(Clone, Debug)]
pub(crate) struct Seen {
    /// The provider's ids. There are several where it makes a message of each file.
    pub ids: Vec<String>,
    /// Where one call makes several messages, each begins a line.
    pub text: String,
    pub files: Vec<File>,
    /// The number of the quoted message.
    pub quote: Option<u64>,
    /// The call's members.
    pub fields: Value,
    pub at: Instant,
    pub(super) time: jiff::Timestamp,
    pub(super) mark: String,
    pub(super) key: Option<String>,
}

/// What becomes of a call that the provider has nothing against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    None,
    /// A rate limit. WAHA and UnifyPort have none, and say that the session is down.
    NotNow,
    Refuse,
    RefuseCredentials,
    /// A 502 from something in front of the provider.
    FailBeforeAccepting,
    /// The provider's own error, which is a 400 at Meta and Evolution.
    FailAfterAccepting,
    HangUpAfterAccepting,
    /// It accepts the message, and never answers.
    TimeOut,
    ReportThenAnswer,
    ReportThenHangUp,
}

impl Fault {
    /// Whether the answer leaves open what the customer has seen.
    pub(crate) fn leaves_doubt(self) -> bool {
        !matches!(self, Self::None | Self::NotNow | Self::Refuse | Self::RefuseCredentials | Self::ReportThenAnswer)
    }
}

pub(crate) struct ChatState {
    pub address: Address,
    pub seen: Vec<Seen>,
    /// When each well-formed call to send came, and what became of it.
    pub tries: Vec<(Instant, Fault)>,
    /// Each call that turned typing on or off.
    pub typing: Vec<bool>,
    /// The faults of the next calls.
    pub script: VecDeque<Fault>,
    /// The fault of every call after those.
    pub standing_fault: Fault,
    /// The seconds that a rate limit names, if the provider names any.
    pub retry_after: u64,
    /// Whether the usual reports follow each message.
    pub is_reported: bool,
    /// Whether look-ups find its messages.
    pub is_listed: bool,
    /// Whether LINE still takes the reply tokens that have not been used.
    pub has_fresh_tokens: bool,
    last_number: u64,
}

impl ChatState {
    pub(super) fn new(address: Address) -> Self {
        Self {
            last_number: address.customer * 1000,
            address,
            seen: Vec::new(),
            tries: Vec::new(),
            typing: Vec::new(),
            script: VecDeque::new(),
            standing_fault: Fault::None,
            retry_after: 1,
            is_reported: true,
            is_listed: true,
            has_fresh_tokens: true,
        }
    }

    pub(super) fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }
}

#[derive(Clone)]
pub(crate) struct Chat {
    pub address: Address,
    pub(super) providers: Providers,
    pub(super) state: watch::Sender<ChatState>,
}

impl std::fmt::Debug for Chat {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Address { kind, variant, customer, .. } = self.address;
        write!(formatter, "the {variant:?} {kind:?} chat {customer}")
    }
}

impl Chat {
    pub(crate) fn kind(&self) -> Kind {
        self.address.kind
    }

    pub(crate) fn has(&self, scope: &Option<pb::Scope>) -> bool {
        // A Telegram group's id begins with digits that another customer can have.
        let id = scope.as_ref().and_then(|scope| scope.conversation_id.split('@').next());
        id.is_some_and(|id| id.ends_with(&self.address.customer.to_string()))
    }

    /// Delivers a text to intake, and returns its number.
    pub(crate) async fn says(&self, text: &str) -> u64 {
        self.says_with(text, |webhook| webhook).await
    }

    /// As [`Self::says`], with a change to the webhook.
    pub(crate) async fn says_with(&self, text: &str, change: impl FnOnce(Value) -> Value) -> u64 {
        let number = self.change(ChatState::next_number);
        let webhook = change(self.kind().dialect().inbound(&self.address, number, text));
        self.providers.deliver(&self.address.route(), &webhook).await;
        number
    }

    /// Delivers a report to intake, and returns whether the provider has such a thing.
    pub(crate) async fn reports(&self, seen: &Seen, report: Report) -> bool {
        let Some(webhook) = self.kind().dialect().report(&self.address, seen, report) else { return false };
        let route = match self.kind() {
            Kind::Twilio => seen.mark.split_once("/webhooks/").unwrap().1.split('#').next().unwrap().into(),
            _ => self.address.route(),
        };
        self.providers.deliver(&route, &webhook).await;
        true
    }

    pub(crate) async fn reports_as_usual(&self, seen: &Seen) {
        for report in self.kind().dialect().usual_reports() {
            self.reports(seen, *report).await;
        }
    }

    pub(crate) fn state(&self) -> watch::Ref<'_, ChatState> {
        self.state.borrow()
    }

    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut ChatState) -> T) -> T {
        let mut result = None;
        self.state.send_modify(|state| result = Some(change(state)));
        result.unwrap()
    }

    /// Gives the next calls these faults.
    pub(crate) fn script(&self, faults: impl IntoIterator<Item = Fault>) {
        self.change(|state| state.script.extend(faults));
    }

    /// Gives every call this fault, until it is replaced.
    pub(crate) fn keep(&self, fault: Fault) {
        self.change(|state| state.standing_fault = fault);
    }

    pub(crate) async fn until(&self, what: &str, holds: impl Fn(&ChatState) -> bool) {
        within(&format!("{what} in {self:?}"), self.state.subscribe().wait_for(holds)).await.unwrap();
    }

    pub(crate) fn seen(&self) -> Vec<Seen> {
        self.state().seen.clone()
    }

    /// The texts and captions that the customer has seen.
    pub(crate) fn texts(&self) -> Vec<String> {
        self.seen().into_iter().map(|seen| seen.text).filter(|text| !text.is_empty()).collect()
    }

    /// As [`Self::texts`], once there are at least `count`.
    pub(crate) async fn await_texts(&self, count: usize) -> Vec<String> {
        self.until("texts", |state| state.seen.iter().filter(|seen| !seen.text.is_empty()).count() >= count).await;
        self.texts()
    }
}
