//! What one item of a delivery says about one message. This is all that the source kinds share.

use albumd_platform::{
    identity::{ConversationKey, MessageId, Scope},
    names::WorkspaceName,
    wamid,
};
use jiff::Timestamp;
use minicbor::{Decode, Encode};

use super::{
    details::{Author, Choice, Contact, Location},
    kind::MessageKind,
    party::Party,
    people::{Recognized, Sighting},
    reason::Reason,
    reply::{Mark, SendStatus},
};

/// One statement about one message.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fact {
    /// Its conversation may be empty if the message is known by its account.
    pub scope: Scope,
    pub provider_id: String,
    pub change: Change,
    /// The message is looked for in its whole account, because one person can appear under several conversation ids.
    pub is_known_by_account: bool,
    /// Earlier formats knew such a message by its conversation.
    pub was_known_by_conversation: bool,
    /// The gateway's own name for the account, if that is not albumd's. Earlier formats went by it.
    pub given_account: Option<String>,
    /// Whose the message is. It is `None` if the provider's ids are never those of another person's message.
    pub party: Option<Party>,
    /// The id of the layer's album is also that of a [`Change::AlbumHeader`].
    pub album_has_header: bool,
    /// The scope and the provider's id of the message that the provider made this one from, with nobody asking for it.
    pub copy_of: Option<(Scope, String)>,
    /// It is a receipt or an echo that shows its message to be the part of a reply with this mark.
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every change is a layer")]
pub(crate) enum Change {
    Layer(Layer),
    Deletion,
    /// It is no message, and only announces the album that has its id.
    AlbumHeader {
        total: Option<i64>,
    },
    /// It says how far a message of the account's has got.
    Receipt {
        status: SendStatus,
        /// Without a mark, it is kept only if its message is stored. Any other may have overtaken the provider's answer.
        needs_message: bool,
    },
    /// The customer has read all that albumd sent in the conversation up to this time. It has no id.
    ReadThrough(Timestamp),
}

impl Fact {
    pub(crate) fn new(scope: Scope, provider_id: String, change: Change) -> Self {
        Self {
            scope,
            provider_id,
            change,
            is_known_by_account: false,
            was_known_by_conversation: false,
            given_account: None,
            party: None,
            album_has_header: false,
            copy_of: None,
            mark: None,
        }
    }

    pub(crate) fn layer(&self) -> Option<&Layer> {
        if let Change::Layer(layer) = &self.change { Some(layer) } else { None }
    }

    /// The key from which albumd's ids for its message and its album derive.
    pub(crate) fn id_key(&self, workspace: &WorkspaceName) -> ConversationKey {
        if self.is_known_by_account { self.scope.account_key(workspace) } else { self.scope.key(workspace) }
    }

    /// The id of its message, unless another person's message has taken that.
    pub(crate) fn message_id(&self, workspace: &WorkspaceName) -> MessageId {
        match self.is_known_by_account {
            true => self.id_key(workspace).message(&wamid::lasting_form(&self.provider_id)),
            false => self.id_key(workspace).message(&self.provider_id),
        }
    }

    /// The other ids under which an earlier format may have stored its message.
    pub(crate) fn former_ids(&self, workspace: &WorkspaceName) -> Vec<MessageId> {
        let addresses = self.party.iter().flat_map(Party::addresses).map(String::as_str);
        if self.was_known_by_conversation {
            let chat = |address: &str| Scope { conversation: address.into(), ..self.scope.clone() };
            addresses.map(|address| chat(address).key(workspace).message(&self.provider_id)).collect()
        } else if self.is_known_by_token() {
            let key = self.id_key(workspace);
            wamid::spellings(&self.provider_id, addresses).iter().map(|spelling| key.message(spelling)).collect()
        } else {
            Vec::new()
        }
    }

    /// The id that its message has if an earlier format stored it under the gateway's own name for the account.
    pub(crate) fn id_in_given_account(&self, workspace: &WorkspaceName) -> Option<MessageId> {
        let scope = Scope { account: self.given_account.clone()?, ..self.scope.clone() };
        let key = if self.is_known_by_account { scope.account_key(workspace) } else { scope.key(workspace) };
        Some(key.message(&self.provider_id))
    }

    /// Whether the id of its message derives from only a part of the provider's, which has several spellings.
    pub(crate) fn is_known_by_token(&self) -> bool {
        self.is_known_by_account && wamid::lasting_form(&self.provider_id) != self.provider_id
    }

    /// The id of the message that it quotes, if the provider may have spelt that message's own id in another way.
    pub(crate) fn quoted_by_token(&self, workspace: &WorkspaceName) -> Option<MessageId> {
        let quoted = self.layer().filter(|_| self.is_known_by_account)?.content.reply_to.as_ref()?;
        Some(wamid::lasting_form(quoted))
            .filter(|form| form != quoted)
            .map(|form| self.id_key(workspace).message(&form))
    }

    /// What it shows of its party.
    pub(crate) fn sighting(&self) -> Option<Sighting> {
        let (addresses, mut scope) =
            (self.party.clone().filter(|party| !party.is_unknown() && !self.is_receipt())?, self.scope.clone());
        if !self.is_known_by_account || self.is_edit_or_deletion() {
            scope.conversation.clear();
        }
        Some(Sighting::new(scope, addresses))
    }

    /// The same fact with all of this person's addresses, and in their conversation.
    pub(crate) fn about(&self, person: &Recognized) -> Self {
        let mut fact = Self { party: self.party.as_ref().map(|own| own.with(&person.addresses)), ..self.clone() };
        if let Some(conversation) = person.conversation.as_ref().filter(|_| self.is_known_by_account) {
            fact.scope.conversation.clone_from(conversation);
        }
        fact
    }

    /// The same fact, about a message that needs another id because someone else has used the provider's.
    ///
    /// A direct chat makes the id unique. In a group the member's address is added to it, as WhatsApp Web does.
    pub(crate) fn as_namesake(&self) -> Option<Self> {
        let member = self.party.as_ref()?.addresses().next()?;
        Some(match self.is_known_by_account {
            true => Self { is_known_by_account: false, ..self.clone() },
            false => Self { provider_id: format!("{}_{member}", self.provider_id), ..self.clone() },
        })
    }

    /// As [`Self::as_namesake`], without any link that would lead to the other person's file.
    pub(crate) fn as_namesake_with_own_files(&self) -> Option<Self> {
        let mut namesake = self.as_namesake()?;
        if let Change::Layer(layer) = &mut namesake.change {
            for file in layer.content.files.iter_mut().flatten() {
                file.link.take_if(|link| link.is_by_message_id());
            }
        }
        Some(namesake)
    }

    /// Whether its party may have acted on someone else's message, as the admin of a group who deletes one does.
    ///
    /// A receipt may name its reader by an address that nothing else has shown.
    pub(crate) fn may_be_about_anothers(&self) -> bool {
        (!self.is_known_by_account && self.change == Change::Deletion) || self.is_receipt()
    }

    pub(crate) fn is_receipt(&self) -> bool {
        matches!(self.change, Change::Receipt { .. } | Change::ReadThrough(_))
    }

    /// Whether it makes sense only for a message that another delivery brings.
    pub(crate) fn is_edit_or_deletion(&self) -> bool {
        self.change == Change::Deletion || self.layer().is_some_and(|layer| layer.rank.tier == Tier::Edit)
    }

    /// What it implies about the header of its album, if that has one.
    pub(crate) fn about_its_header(&self) -> Option<Self> {
        let provider_id = self.layer().filter(|_| self.album_has_header)?.content.album.id.clone()?;
        let (scope, party) = (self.scope.clone(), self.party.clone());
        let change = Change::AlbumHeader { total: None };
        Some(Self { scope, party, provider_id, change, copy_of: None, given_account: None, ..*self })
    }
}

/// One version of a message, or part of one.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Layer {
    #[n(0)]
    pub rank: Rank,
    /// It hides every layer below, where otherwise they would fill in what it lacks.
    #[n(1)]
    pub whole: bool,
    #[n(2)]
    pub event_type: String,
    #[n(3)]
    pub outbound: bool,
    #[n(4)]
    pub forwarded: bool,
    #[n(5)]
    pub content: Content,
    /// The members of the original's JSON that a whole edit keeps, because the provider does not repeat them.
    #[cbor(n(6), skip_if = "Vec::is_empty")]
    pub inherits: Vec<String>,
    /// The time of an edit that is not ranked by its time.
    #[cbor(n(7), with = "as_text", default, skip_if = "Option::is_none")]
    pub edited_at: Option<Timestamp>,
    /// Who made an edit whose content names no sender, so that an erasure finds it while it waits for its original.
    #[n(8)]
    pub editor_id: Option<String>,
}

/// Which of two layers wins. Fields compare in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Rank {
    #[n(0)]
    pub tier: Tier,
    #[cbor(n(1), with = "as_text")]
    pub at: Option<Timestamp>,
    #[n(2)]
    pub event_number: i64,
    #[n(3)]
    pub event_id: String,
    #[n(4)]
    pub body_hash: u64,
    /// The item's place in its delivery.
    #[n(5)]
    pub item: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(index_only)]
pub(crate) enum Tier {
    /// It is shown as history, and is never live, because another program answers the chat.
    #[n(3)]
    Standby,
    #[n(0)]
    History,
    #[default]
    #[n(1)]
    Original,
    #[n(2)]
    Edit,
}

/// `None` means that the delivery did not say. Empty text and an empty list are values.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Content {
    #[n(0)]
    pub text: Option<String>,
    #[cbor(n(1), with = "as_text")]
    pub sent_at: Option<Timestamp>,
    #[n(2)]
    pub sender_id: Option<String>,
    #[n(3)]
    pub sender_name: Option<String>,
    #[n(4)]
    pub conversation_name: Option<String>,
    #[n(5)]
    pub conversation_type: Option<String>,
    #[n(6)]
    pub album: Place,
    #[n(7)]
    pub files: Option<Vec<File>>,
    /// The provider's message object, without download URLs.
    #[n(8)]
    pub json: String,
    #[n(9)]
    pub thread_id: Option<String>,
    /// The provider's id of the message that it quotes.
    #[n(10)]
    pub reply_to: Option<String>,
    #[n(11)]
    pub kind: Option<MessageKind>,
    /// Whatever else the provider calls the sender, such as a username.
    #[n(12)]
    pub sender_aliases: Option<Vec<String>>,
    /// It counts only if the account itself sent the message.
    #[n(13)]
    pub author: Option<Author>,
    /// Its title belongs in `text` too.
    #[n(14)]
    pub choice: Option<Choice>,
    #[n(15)]
    pub location: Option<Location>,
    #[n(16)]
    pub contacts: Option<Vec<Contact>>,
}

/// A message's place in an album.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Place {
    #[n(0)]
    pub id: Option<String>,
    #[n(1)]
    pub index: Option<i64>,
    #[n(2)]
    pub total: Option<i64>,
}

/// One attachment, as a delivery describes it.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct File {
    /// The provider's name for these bytes.
    #[n(0)]
    pub key: Option<String>,
    #[n(1)]
    pub kind: Option<String>,
    #[n(2)]
    pub mime_type: Option<String>,
    #[n(3)]
    pub name: Option<String>,
    #[n(4)]
    pub size: Option<u64>,
    #[n(5)]
    pub width: Option<i32>,
    #[n(6)]
    pub height: Option<i32>,
    #[n(7)]
    pub link: Option<Link>,
    /// Why there is no link, if the provider said.
    #[n(8)]
    pub withheld: Option<Reason>,
    /// The key of the [`InlineFile`](super::InlineFile) with its bytes, if they came in the body.
    #[n(9)]
    pub inline: Option<String>,
}

/// Where a file's bytes are.
#[derive(Clone, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) enum Link {
    /// A URL from the payload, which the address rule applies to.
    #[n(0)]
    Url(#[n(0)] String),
    /// A name that the source's own API understands.
    #[n(1)]
    Api(#[n(0)] String),
}

impl std::fmt::Debug for Link {
    /// Only a fingerprint is shown, since a signed URL is a secret.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Link({:x})", self.fingerprint())
    }
}

impl File {
    /// The kind of a file of which only the MIME type is known.
    pub(crate) fn kind_of(mime_type: Option<&str>) -> String {
        let family = mime_type.unwrap_or_default().split('/').next().unwrap_or_default().trim().to_ascii_lowercase();
        if matches!(&*family, "image" | "video" | "audio") { family } else { "document".into() }
    }
}

impl Link {
    /// For an API that finds a file by its message's id alone, and so gives every namesake the first one's file.
    pub(crate) fn by_message_id(account: &str, provider_id: &str) -> Self {
        Self::Api(serde_json::json!([account, provider_id]).to_string())
    }

    fn is_by_message_id(&self) -> bool {
        matches!(self, Self::Api(name) if serde_json::from_str::<[String; 2]>(name).is_ok())
    }

    pub(crate) fn text(&self) -> &str {
        let (Self::Url(text) | Self::Api(text)) = self;
        text
    }

    pub(crate) fn fingerprint(&self) -> i64 {
        albumd_platform::identity::text_key(self.text())
    }
}

impl Layer {
    /// The `event_type` of what albumd itself has sent.
    pub(super) const REPLY: &str = "albumd.reply";

    /// Roughly the bytes that it takes to store.
    pub(crate) fn weight(&self) -> usize {
        let Content { text, sender_name, conversation_name, json, files, choice, location, contacts, .. } =
            &self.content;
        let texts = [text, sender_name, conversation_name].into_iter().flatten().map(String::len);
        let links = files.iter().flatten().filter_map(|file| file.link.as_ref()).map(|link| link.text().len());
        let choice = choice.iter().map(|choice| choice.id.len() + choice.title.len());
        let location = location.iter().map(|location| location.name.len() + location.address.len());
        let contacts = contacts.iter().flatten().map(Contact::weight);
        json.len() + texts.chain(links).chain(choice).chain(location).chain(contacts).sum::<usize>()
    }
}

/// Stores a provider's time in the RFC 3339 form, which the body beside it usually has too, so it compresses well.
mod as_text {
    use jiff::Timestamp;
    use minicbor::{
        Decoder, Encoder,
        decode::Error as DecodeError,
        encode::{Error as EncodeError, Write},
    };

    pub(super) fn encode<C, W: Write>(
        time: &Option<Timestamp>,
        to: &mut Encoder<W>,
        _: &mut C,
    ) -> Result<(), EncodeError<W::Error>> {
        to.encode(time.map(|time| time.to_string()))?.ok()
    }

    pub(super) fn decode<C>(from: &mut Decoder<'_>, _: &mut C) -> Result<Option<Timestamp>, DecodeError> {
        from.decode::<Option<&str>>()?.map(str::parse).transpose().map_err(DecodeError::message)
    }
}
