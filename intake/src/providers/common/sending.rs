//! The capability to send replies.

use std::time::Duration;

use albumd_platform::{identity::Scope, time::Time};
use futures::future::BoxFuture;
use jiff::Timestamp;
use serde_json::{Map, Value};
use url::Url;

use super::reply_files::FileAccess;
use crate::message::{Mark, NotSent, Part, Piece, ReplyFile, SendOutcome};

/// Its API sends messages. Nothing here keeps state between two calls, since another replica may make the next.
pub(crate) trait Sending: Sync {
    /// The keys of the source's table without which it cannot reply in a chat, or without a chat, in some chats.
    fn missing_keys(&self, _chat: Option<&Scope>) -> Vec<String> {
        Vec::new()
    }

    /// The pieces of each call that a reply takes, in order, or why the provider cannot carry it.
    fn plan(&self, to: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit>;

    /// Does all that a send needs but the request that the customer would see, such as uploading a file for its id.
    ///
    /// It is called for a part in doubt only if [`Self::repeats_safely`].
    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>>;

    /// Whether another try at a part in doubt cannot show it to the customer twice.
    fn repeats_safely(&self) -> bool {
        false
    }

    /// Asks the provider for its ids of the messages that could be a part in doubt. `None` if it cannot be asked.
    ///
    /// An empty list, which a failure gives too, proves nothing.
    fn look_up<'a>(&'a self, _call: &'a Call<'a>) -> Option<BoxFuture<'a, Vec<String>>> {
        None
    }

    /// How often typing must be shown again, or `None` if this chat has no such thing.
    fn typing_interval(&self, _to: &Target) -> Option<Duration> {
        None
    }

    /// Shows typing once, or stops it where the provider has a call for that.
    fn set_typing<'a>(&'a self, _to: &'a Target, _is_on: bool) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async { Ok(()) })
    }
}

/// A stored message that a reply answers or quotes. It says where the reply goes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Target {
    /// Its account has the gateway's own name.
    pub scope: Scope,
    pub provider_id: String,
    /// These three are as in the API's `Message`.
    pub thread_id: String,
    pub conversation_type: String,
    pub provider_json: Value,
    /// Each address by which the message names its sender.
    pub sender_addresses: Vec<String>,
    /// How long ago intake received it.
    pub age: Duration,
}

/// A reply that has yet to be split.
#[derive(Clone, Copy)]
pub(crate) struct Draft<'a> {
    /// It is empty or has more than white space.
    pub text: &'a str,
    pub files: &'a [ReplyFile],
    pub provider_json: &'a Map<String, Value>,
    /// `intake.public_url`, without which [`FileAccess`] gives no URLs.
    pub public_url: Option<&'a Url>,
}

/// Why a reply cannot be carried.
#[derive(Debug, PartialEq)]
pub(crate) enum Unfit {
    /// A field of the API's `Reply`, and what is wrong with it.
    Field(&'static str, String),
    /// No reply of this sort can go to this chat with these settings. The text names any key that would help.
    CannotReply(String),
}

/// One try at one part.
pub(crate) struct Call<'a> {
    pub to: &'a Target,
    pub part: &'a Part,
    pub quoted: Option<&'a Target>,
    pub mark: Mark,
    /// As in the latest try. See [`Prepared::uses_fallback`].
    pub uses_fallback: bool,
    /// When the first try began that may have been sent, if one may.
    pub in_doubt_since: Option<Time>,
    pub files: &'a FileAccess,
    /// The source's route under `intake.public_url`, if that is set and the source has a route.
    pub webhook_url: Option<&'a str>,
}

impl Call<'_> {
    /// The members that the worker adds to this call.
    pub(in crate::providers) fn members(&self) -> Map<String, Value> {
        serde_json::from_str(&self.part.provider_json).unwrap_or_default()
    }

    pub(in crate::providers) fn part_files(&self) -> impl Iterator<Item = &ReplyFile> {
        self.part.pieces.iter().filter_map(|piece| if let Piece::File(file) = piece { Some(file) } else { None })
    }

    /// For a provider whose calls carry one piece each.
    pub(in crate::providers) fn only_piece(&self) -> Result<&Piece, NotSent> {
        match &self.part.pieces[..] {
            [piece] => Ok(piece),
            _ => Err(NotSent::ForGood("the source's kind has changed since the reply was made".into())),
        }
    }

    /// Whether a message that the provider dates at `made` could come from a try in doubt.
    pub(in crate::providers) fn could_have_made(&self, made: Timestamp) -> bool {
        const CLOCKS_DIFFER_BY: Duration = Duration::from_secs(3);
        self.in_doubt_since.is_some_and(|since| Time::from(made) >= since - CLOCKS_DIFFER_BY)
    }
}

/// A request that is ready to go.
pub(crate) struct Prepared<'a> {
    /// It does nothing until it is awaited. Its caller limits its time.
    pub send: BoxFuture<'a, SendOutcome>,
    /// The provider has two calls for the part, and this is the second.
    pub uses_fallback: bool,
    /// A receipt or an echo may come with the mark.
    pub is_marked: bool,
    /// An echo without the mark may come, which is then known by its chat and its text.
    pub has_plain_echo: bool,
}

impl<'a> Prepared<'a> {
    /// A send of which the provider will tell nothing more than its answer.
    pub(in crate::providers) fn new(send: impl Future<Output = SendOutcome> + Send + 'a) -> Self {
        Self { send: Box::pin(send), uses_fallback: false, is_marked: false, has_plain_echo: false }
    }
}

/// The cause for a key of the source's table that is missing.
pub(in crate::providers) fn needs(key: &str) -> String {
    format!("the source needs {key} to reply")
}
