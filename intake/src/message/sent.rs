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
    matches!(content.author, None | Some(Author::Bot)).then_some(Evidence { key, provider_id, failure: None, sent_at })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::{Message, Receipt};

    fn scope() -> Scope {
        Scope { provider: "p".into(), account: "shop".into(), conversation: "42".into() }
    }

    fn sent(pieces: &[&str], ids: &[&str]) -> Vec<Fact> {
        let (thread_id, conversation_type, sent_at) = Default::default();
        let (quoted_id, mark) = (Some("7".into()), Mark(5));
        let envelope = Envelope { scope: scope(), party: None, thread_id, conversation_type, quoted_id, mark, sent_at };
        let part = Part { pieces: pieces.iter().map(|text| Piece::Text((*text).into())).collect(), ..Part::default() };
        envelope.messages_of(&part, ids.iter().map(|id| (*id).into()).collect()).into_iter().map(|it| it.fact).collect()
    }

    fn echo(text: &str, author: Option<Author>) -> Fact {
        let content = Content { text: Some(text.into()), author, ..Content::default() };
        Fact::new(scope(), "900".into(), Change::Layer(Layer { outbound: true, content, ..Layer::default() }))
    }

    #[test]
    fn a_part_is_one_message_for_each_id_and_only_the_first_quotes() {
        let shown = |fact: &Fact| {
            fact.layer().map(|layer| (layer.content.text.clone().unwrap(), layer.content.reply_to.is_some()))
        };
        let shown = |ids| Vec::from_iter(sent(&["a", "b"], ids).iter().filter_map(shown));
        assert_eq!(shown(&["1", "2"]), [("a".into(), true), ("b".into(), false)]);
        assert_eq!([shown(&["1"]), shown(&[])], [[("a\nb".into(), true)], [("a\nb".into(), true)]]);
    }

    #[test]
    fn a_message_is_the_same_in_any_order_of_its_send_its_echo_and_its_receipts() {
        let receipt = |status| Fact::new(scope(), "900".into(), Change::Receipt { status, needs_message: false });
        let statuses = [SendStatus::Failed("no".into()), SendStatus::Delivered, SendStatus::Accepted];
        let mut facts = Vec::from_iter(statuses.map(receipt));
        facts.extend([sent(&["Until six"], &["900"]).remove(0), echo("Until 6", Some(Author::Staff))]);
        for _ in 0..2 * facts.len() {
            facts.rotate_left(1);
            facts.swap(0, 2);
            let mut message = Message::new(&"acme".into(), &"source".into(), &facts[0]);
            facts
                .iter()
                .for_each(|fact| message.apply(fact, Receipt { time: Time(1), arrival: Default::default() }).unwrap());
            let shown = message.view().unwrap().message.unwrap();
            assert_eq!((&*shown.text, shown.author().as_str_name()), ("Until six", "AUTHOR_BOT"));
            assert_eq!(shown.receipt, Some(SendStatus::Delivered.into()));
        }
    }

    #[test]
    fn only_a_new_echo_with_the_same_words_that_no_person_wrote_is_evidence() {
        let workspace = &"acme".into();
        let key = echo_key(workspace, &scope(), &[Piece::Text("Until six".into())]);
        let settles =
            |fact: Fact, is_new| evidence_in(workspace, &fact, is_new).is_some_and(|evidence| evidence.key == key);
        assert!(settles(echo("Until six\n", None), true) && settles(echo("Until six", Some(Author::Bot)), true));
        assert!(!settles(echo("Until six", None), false) && !settles(echo("Until seven", None), true));
        assert!(!settles(echo("Until six", Some(Author::Staff)), true));
    }

    #[test]
    fn a_reply_sorts_between_its_question_and_the_next_message() {
        let at = |micros| Timestamp::from_microsecond(micros).unwrap();
        let times =
            [9_000_000, 9_000_100, 12_000_000].map(|question| time_of_reply(Time(10_500_000), Some(at(question))));
        assert_eq!(times, [at(10_000_000), at(10_500_000), at(12_000_000)]);
    }
}
