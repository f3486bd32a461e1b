//! The messages that a part of a reply becomes, and how a receipt or an echo is matched with a part in doubt.

use albumd_platform::{
    identity::{MessageId, Scope, digest},
    names::{SourceName, WorkspaceName},
    time::Time,
};
use albumd_proto::relay::v1::{Evidence, PartReport};
use jiff::Timestamp;

use super::{
    details::Author,
    fact::{Change, Content, Fact, File, Layer, Rank, Tier},
    inline::InlineFile,
    kind::MessageKind,
    party::Party,
    reply::{Mark, Part, Piece, ReplyFile, SendStatus},
};

/// A try at a part that has ended, on its way to the commit.
pub(crate) struct FinishedTry {
    pub source: SourceName,
    pub report: PartReport,
    /// The message that its reply answers.
    pub answered: MessageId,
    /// What the customer has got, if the provider took the part.
    pub sent: Vec<SentMessage>,
}

pub(crate) struct SentMessage {
    pub fact: Fact,
    pub files: Vec<InlineFile>,
}

/// What the messages of a part have in common.
pub(crate) struct Envelope {
    pub scope: Scope,
    /// Whom they are to, if the provider knows a message by its account and not by its chat.
    pub party: Option<Party>,
    pub thread_id: String,
    pub conversation_type: String,
    /// The provider's id of the message that the first of them quotes.
    pub quoted_id: Option<String>,
    pub mark: Mark,
    pub sent_at: Timestamp,
}

/// The time to give a reply that was sent at `now`, so that it sorts after its question and before the next.
pub(crate) fn time_of_reply(now: Time, question: Option<Timestamp>) -> Timestamp {
    // A provider that gives whole seconds would otherwise put the customer's next message before the reply.
    let now = if question.is_some_and(|time| time.subsec_nanosecond() == 0) {
        Time::from_seconds(now.seconds())
    } else {
        now
    };
    Timestamp::from_microsecond(now.0).unwrap_or_default().max(question.unwrap_or_default())
}

impl Envelope {
    /// A message for each piece if the provider gave an id for each, and otherwise one for them all.
    pub(crate) fn messages_of(mut self, part: &Part, mut ids: Vec<String>) -> Vec<SentMessage> {
        if ids.is_empty() {
            ids.push(format!("albumd:{:016x}", self.mark.0));
        }
        let pieces_in_each = if ids.len() == part.pieces.len() { 1 } else { part.pieces.len().max(1) };
        ids.into_iter().zip(part.pieces.chunks(pieces_in_each)).map(|(id, pieces)| self.message(id, pieces)).collect()
    }

    fn message(&mut self, provider_id: String, pieces: &[Piece]) -> SentMessage {
        let (text, files) = (text_of(pieces), Vec::from_iter(files_of(pieces)));
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        let content = Content {
            kind: Some(MessageKind::of_content(!files.is_empty(), !text.is_empty())),
            text: given(&text),
            sent_at: Some(self.sent_at),
            conversation_type: given(&self.conversation_type),
            files: Some(files.iter().copied().map(described).collect()),
            json: "{}".into(),
            thread_id: given(&self.thread_id),
            reply_to: self.quoted_id.take(),
            author: Some(Author::Bot),
            ..Content::default()
        };
        // It hides the provider's echo, so that the message is the same whichever of the two is stored first.
        let rank = Rank { at: Some(Timestamp::MAX), ..Rank::default() };
        let layer =
            Layer { rank, whole: true, event_type: Layer::REPLY.into(), outbound: true, content, ..Layer::default() };
        let fact = Fact {
            is_known_by_account: self.party.is_some(),
            party: self.party.clone(),
            mark: Some(self.mark),
            ..Fact::new(self.scope.clone(), provider_id, Change::Layer(layer))
        };
        let inline = |file: &ReplyFile| InlineFile { key: key_of(file), outcome: Ok(file.stored.clone()) };
        SentMessage { fact, files: files.into_iter().map(inline).collect() }
    }
}

fn text_of(pieces: &[Piece]) -> String {
    let texts = pieces.iter().filter_map(|piece| if let Piece::Text(text) = piece { Some(&**text) } else { None });
    Vec::from_iter(texts).join("\n")
}

pub(crate) fn files_of(pieces: &[Piece]) -> impl Iterator<Item = &ReplyFile> {
    pieces.iter().filter_map(|piece| if let Piece::File(file) = piece { Some(file) } else { None })
}

fn key_of(file: &ReplyFile) -> String {
    file.stored.object.to_string()
}

fn described(file: &ReplyFile) -> File {
    File {
        key: Some(file.stored.sha256.clone()),
        kind: Some(File::kind_of(Some(&file.mime_type))),
        mime_type: Some(file.mime_type.clone()),
        name: Some(file.name.clone()).filter(|name| !name.is_empty()),
        inline: Some(key_of(file)),
        ..File::default()
    }
}

/// The key of an echo of these pieces that has no mark.
pub(crate) fn echo_key(workspace: &WorkspaceName, scope: &Scope, pieces: &[Piece]) -> i64 {
    key_of_echo(workspace, scope, &text_of(pieces), files_of(pieces).next().is_some())
}

fn key_of_echo(workspace: &WorkspaceName, scope: &Scope, text: &str, has_files: bool) -> i64 {
    i64::from_be_bytes(digest(&[&scope.key(workspace).0, text.trim().as_bytes(), &[has_files.into()]]))
}

impl Mark {
    /// The key of a receipt or an echo that has it.
    pub(crate) fn key(self) -> i64 {
        self.0.cast_signed()
    }
}

/// What a fact could settle, given that its message is not known to be one of albumd's.
///
/// An echo with no mark counts only when it is `is_new`, so that no repeat of it settles a later reply with its words.
pub(crate) fn evidence_in(workspace: &WorkspaceName, fact: &Fact, is_new: bool) -> Option<Evidence> {
    let provider_id = fact.provider_id.clone();
    if let Some(mark) = fact.mark {
        let failure = match &fact.change {
            Change::Receipt { status: SendStatus::Failed(cause), .. } => Some(cause.clone()),
            _ => None,
        };
        return Some(Evidence { key: mark.key(), provider_id, failure, sent_at: None });
    }
    let is_live = |layer: &&Layer| matches!(layer.rank.tier, Tier::Original | Tier::Standby);
    let Layer { content, .. } = fact.layer().filter(is_live).filter(|layer| layer.outbound && is_new)?;
    let has_files = content.files.as_ref().is_some_and(|files| !files.is_empty());
    let key = key_of_echo(workspace, &fact.scope, content.text.as_deref().unwrap_or_default(), has_files);
    let sent_at = content.sent_at.map(|time| Time::from(time).0);
    (content.author != Some(Author::Staff)).then_some(Evidence { key, provider_id, failure: None, sent_at })
}
