//! One message, merged from every delivery that mentioned it.

use std::collections::BTreeMap;

use albumd_platform::{
    identity::{AlbumId, AttachmentId, ConversationKey, MessageId, Scope},
    names::{ObjectName, SourceName, WorkspaceName},
    position::Position,
    record::is_default,
    time::Time,
    wamid,
};
use albumd_proto::{relay::v1 as relay, v1 as pb};
use minicbor::{Decode, Encode};
use prost::Message as _;

use super::{
    attachment::{Attachment, Progress, State},
    details::{Author, Contact},
    fact::{Change, Content, Fact, Layer, Link, Place, Tier},
    header::AlbumHeader,
    inline::InlineFile,
    kind::MessageKind,
    layers::{Layers, MergedFile},
    party::Party,
    people::{Recognized, Sighting},
    reason::Reason,
    reply::{Mark, SendStatus},
    stored::Stored,
};

/// Edits add up, so a message has limits of its own. One message at the size limit stays well inside them.
const MOST_LAYERS: usize = 256;
const MOST_STORED: usize = 8 << 20;
const MOST_SHOWN: usize = 2 << 20;

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Message {
    /// Its id derives from this, which is the key of its conversation or of its account.
    #[n(0)]
    pub id_key: ConversationKey,
    #[n(1)]
    pub scope: Scope,
    #[n(2)]
    pub provider_id: String,
    /// The source that first stored it. Its changes go through that source's outbox.
    #[n(3)]
    pub source: SourceName,
    /// The provider's id of the first album that it was stored in.
    #[n(4)]
    pub album: Option<String>,
    /// It rises with every change that clients can see.
    #[n(5)]
    pub revision: Position,
    #[n(6)]
    pub deleted: bool,
    #[n(7)]
    pub(super) layers: Layers,
    #[n(8)]
    shown: Option<Shown>,
    /// When its original came, or the copy from history that stands for a missed one.
    #[n(9)]
    live: Option<Receipt>,
    #[n(10)]
    progress: BTreeMap<AttachmentId, Progress>,
    /// It is set if this is the header of an album.
    #[n(11)]
    pub header: Option<AlbumHeader>,
    /// The total that the header of its album gave.
    #[n(12)]
    pub header_total: Option<i64>,
    /// Whose it is, where its id does not say. Earlier formats left it empty: see [`Self::known_party`].
    #[cbor(n(16), default, skip_if = "is_default")]
    pub party: Party,
    /// Other people's messages have the same provider's id.
    #[cbor(n(17), default, skip_if = "is_default")]
    pub has_namesakes: bool,
    /// Its album's id derives from this, if not from `id_key`, as when only one of the two has a namesake.
    #[n(18)]
    album_key: Option<ConversationKey>,
    /// It has lost something to the removal of another message or of a person.
    #[cbor(n(19), default, skip_if = "is_default")]
    pub is_redacted: bool,
    /// It is in the conversation with a person who has been erased, and must not lead a search to their id.
    #[cbor(n(20), default, skip_if = "is_default")]
    is_hidden_from_search: bool,
    /// The provider made it from another message that has come, so that an answer to it would be a second one.
    #[cbor(n(24), default, skip_if = "is_default")]
    pub is_copy: bool,
    /// Its id derives from the [lasting form](wamid::lasting_form) of the provider's.
    #[cbor(n(30), default, skip_if = "is_default")]
    is_known_by_token: bool,
    /// The furthest that a receipt has said it got. Clients see it only if albumd sent the message.
    #[n(31)]
    status: Option<SendStatus>,
    /// The part of a reply that it is, if albumd sent it.
    #[n(32)]
    pub mark: Option<Mark>,
}

/// When intake took something in.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Receipt {
    #[n(0)]
    pub time: Time,
    #[n(1)]
    pub arrival: Position,
}

/// What is fixed when a message first becomes visible.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
struct Shown {
    #[n(0)]
    receipt: Receipt,
    #[n(1)]
    sort_time: Time,
}

#[derive(Debug, thiserror::Error)]
#[error("with this change the message would pass 2 MiB, or {MOST_LAYERS} differing versions")]
pub(crate) struct TooLarge;

impl Message {
    /// A message of which nothing is known yet.
    pub(crate) fn new(workspace: &WorkspaceName, source: &SourceName, fact: &Fact) -> Self {
        Self {
            id_key: fact.id_key(workspace),
            scope: fact.scope.clone(),
            provider_id: fact.provider_id.clone(),
            source: source.clone(),
            album: None,
            revision: Position::default(),
            deleted: false,
            layers: Layers::default(),
            shown: None,
            live: None,
            progress: BTreeMap::new(),
            header: None,
            header_total: None,
            party: Party::default(),
            has_namesakes: false,
            album_key: None,
            is_redacted: false,
            is_hidden_from_search: false,
            is_copy: false,
            is_known_by_token: fact.is_known_by_token(),
            status: None,
            mark: None,
        }
    }

    pub(crate) fn id(&self) -> MessageId {
        match self.is_known_by_token {
            true => self.id_key.message(&wamid::lasting_form(&self.provider_id)),
            false => self.id_key.message(&self.provider_id),
        }
    }

    pub(crate) fn album_id(&self) -> Option<AlbumId> {
        self.album.as_ref().map(|album| self.album_key.unwrap_or(self.id_key).album(album))
    }

    /// Has its album's id derive from its account or from its conversation, as the id of the album's header does.
    pub(crate) fn derive_album_id(&mut self, workspace: &WorkspaceName, is_known_by_account: bool) {
        let key = if is_known_by_account { self.scope.account_key(workspace) } else { self.scope.key(workspace) };
        self.album_key = Some(key).filter(|key| *key != self.id_key);
    }

    /// Its party, which for a message of an earlier format follows from its chat or from its sender.
    pub(crate) fn known_party(&self, is_in_direct_chat: bool) -> Party {
        match (self.party.is_unknown(), is_in_direct_chat) {
            (false, _) => self.party.clone(),
            (true, true) => [&self.scope.conversation].into_iter().chain(self.sender_aliases()).cloned().collect(),
            (true, false) => self.sender_ids().map(String::from).chain(self.sender_aliases().cloned()).collect(),
        }
    }

    /// What it shows of the person that it is from or to, as an earlier format stored that.
    ///
    /// `shown` has the addresses in each of its deliveries. That format could merge two people's messages that had one id.
    pub(crate) fn sighting(&self, workspace: &WorkspaceName, shown: &[Party]) -> Option<Sighting> {
        let (mut scope, sender) = (self.scope.clone(), self.sender_id().filter(|_| !self.is_outbound()));
        let is_direct = self.id_key != scope.key(workspace) || sender == Some(&scope.conversation);
        let first = if is_direct { scope.conversation.clone() } else { sender?.into() };
        if !is_direct {
            scope.conversation.clear();
        }
        let theirs = shown.iter().filter(|party| party.addresses().any(|address| *address == first));
        let others = self.sender_aliases().filter(|_| sender.is_some()).chain(theirs.flat_map(Party::addresses));
        let addresses = [&first].into_iter().chain(others).cloned().collect();
        (self.is_visible() && !self.is_hidden_from_search).then_some(Sighting::new(scope, addresses))
    }

    /// The content of each of its versions.
    pub(crate) fn contents(&self) -> impl Iterator<Item = &Content> {
        self.layers.iter().map(|layer| &layer.content)
    }

    /// Whether it is in a direct chat with this person.
    pub(crate) fn is_with(&self, person: &Recognized) -> bool {
        person.addresses.addresses().chain(&person.conversation).any(|address| *address == self.scope.conversation)
    }

    /// Adds the addresses that a fact about it shows.
    pub(crate) fn learn_party(&mut self, fact: &Fact) {
        if let Some(party) = fact.party.as_ref().filter(|_| !fact.may_be_about_anothers()) {
            self.party = self.known_party(fact.is_known_by_account).with(party);
        }
    }

    /// Its party, if another person's message could come with the same id.
    pub(crate) fn party_to_remember(&self, workspace: &WorkspaceName) -> Option<Party> {
        let is_known_by_account = self.id_key != self.scope.key(workspace);
        Some(if is_known_by_account { self.known_party(true) } else { self.party.clone() })
            .filter(|party| !party.is_unknown())
    }

    /// Places a message that is known by its account. Once it is visible or is a header, it stays where it is.
    pub(crate) fn place_in(&mut self, scope: &Scope) {
        if !self.is_visible() && self.header.is_none() && !scope.conversation.is_empty() {
            self.scope.clone_from(scope);
        }
    }

    /// Merges a fact in. After an error nothing has changed.
    pub(crate) fn apply(&mut self, fact: &Fact, receipt: Receipt) -> Result<(), TooLarge> {
        // An edit that came first may have spelt the id in another way than the message itself does.
        if self.is_known_by_token && fact.is_known_by_token() && !self.is_visible() {
            self.provider_id.clone_from(&fact.provider_id);
        }
        let layer = match &fact.change {
            Change::Layer(layer) => layer,
            Change::Deletion => {
                self.deleted = true;
                self.layers.strip();
                self.progress.clear();
                return Ok(());
            }
            Change::Receipt { status, .. } => {
                self.status = self.status.take().max(Some(status.clone()));
                return Ok(());
            }
            Change::ReadThrough(time) => {
                if self.is_unread_at(*time) {
                    self.status = Some(SendStatus::Read);
                }
                return Ok(());
            }
            Change::AlbumHeader { total } => {
                let header = self.header.get_or_insert_default();
                header.total = header.total.max(*total);
                return Ok(());
            }
        };
        if layer.event_type == Layer::REPLY {
            self.mark = self.mark.or(fact.mark);
        }
        let may_overflow = self.weight() + layer.weight() > MOST_SHOWN / 4 || self.layers.iter().len() >= MOST_LAYERS;
        let before = may_overflow.then(|| self.clone());
        self.add(layer.clone(), receipt);
        match before {
            Some(before) if self.overflows() => {
                *self = before;
                Err(TooLarge)
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, layer: Layer, receipt: Receipt) {
        self.album = self.album.take().or_else(|| layer.content.album.id.clone());
        if layer.rank.tier == Tier::Original {
            self.live.get_or_insert(receipt);
        }
        self.layers.add(if self.deleted { layer.stripped() } else { layer });
        if self.shown.is_none() && self.layers.basis().is_some() {
            let sort_time = self.layers.sent_at().map_or(receipt.time, Time::from);
            self.shown = Some(Shown { receipt, sort_time });
        }
        if !self.progress.is_empty() {
            let current = self.attachments();
            self.progress.retain(|id, _| current.iter().any(|attachment| attachment.id == *id));
        }
    }

    /// Whether albumd had sent it by this time, and nothing says that it has been read.
    pub(crate) fn is_unread_at(&self, time: jiff::Timestamp) -> bool {
        self.mark.is_some()
            && self.status != Some(SendStatus::Read)
            && self.layers.sent_at().is_some_and(|at| at <= time)
    }

    /// Whether albumd sent it, and the provider then failed to deliver it.
    pub(crate) fn has_failed(&self) -> bool {
        self.mark.is_some() && matches!(self.status, Some(SendStatus::Failed(_)))
    }

    pub(crate) fn has_history_copy(&self) -> bool {
        self.layers.best(Tier::History).is_some()
    }

    /// Lets its copy from history stand for the original, unless there is nothing in it to answer.
    pub(crate) fn take_as_missed(&mut self, receipt: Receipt) {
        if self.has_history_copy() && !self.deleted && !self.is_outbound() {
            self.live.get_or_insert(receipt);
        }
    }

    /// Lets `redact` take what an erasure removes out of every version, and returns whether it took anything.
    pub(crate) fn redact(&mut self, mut redact: impl FnMut(&Scope, &mut Content) -> bool) -> bool {
        let took_any = self.layers.rewrite(|content| redact(&self.scope, content));
        self.is_redacted |= took_any;
        took_any
    }

    /// Keeps it from leading a search to its conversation, and returns whether it could until now.
    pub(crate) fn hide_from_search(&mut self) -> bool {
        // Its party would show which addresses were one person's.
        (self.is_redacted, self.party) = (true, Party::default());
        !std::mem::replace(&mut self.is_hidden_from_search, true)
    }

    fn overflows(&self) -> bool {
        self.layers.iter().len() > MOST_LAYERS
            || self.weight() > MOST_STORED
            || self.view().is_some_and(|view| view.encoded_len() > MOST_SHOWN)
    }

    /// Roughly the bytes that it takes to store.
    pub(crate) fn weight(&self) -> usize {
        self.layers.iter().map(Layer::weight).sum()
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.shown.is_some()
    }

    /// Whether it is a header of which nothing is known but the children that name it.
    pub(crate) fn only_lists_children(&self) -> bool {
        !self.is_visible() && self.header.as_ref().is_some_and(|it| it.total.is_none() && !it.children.is_empty())
    }

    /// The arrival of its original, if that has come.
    pub(crate) fn original_arrival(&self) -> Option<Position> {
        self.live.map(|receipt| receipt.arrival)
    }

    /// When its original came, if it has.
    pub(crate) fn original_time(&self) -> Option<Time> {
        self.live.map(|receipt| receipt.time)
    }

    pub(crate) fn sender_id(&self) -> Option<&str> {
        self.sender_ids().next()
    }

    /// Each id by which a delivery has called its sender, best first. No edit hides one, or an erasure would miss it.
    pub(crate) fn sender_ids(&self) -> impl Iterator<Item = &str> {
        let senders = self.layers.iter().rev().filter_map(|layer| layer.content.sender_id.as_deref());
        senders.chain(self.layers.iter().filter_map(|layer| layer.editor_id.as_deref()))
    }

    /// Whatever else any delivery has called its sender.
    pub(crate) fn sender_aliases(&self) -> impl Iterator<Item = &String> {
        self.layers.iter().flat_map(|layer| layer.content.sender_aliases.iter().flatten())
    }

    /// Whether any delivery said that the account itself sent it.
    pub(crate) fn is_outbound(&self) -> bool {
        self.layers.iter().any(|layer| layer.outbound)
    }

    pub(crate) fn attachments(&self) -> Vec<Attachment> {
        let id = self.id();
        let files = if self.is_visible() { self.layers.files() } else { Vec::new() };
        let attachment = |(position, merged): (usize, MergedFile)| {
            let id = id.attachment(position, &merged.version);
            Attachment::new(id, merged, self.progress.get(&id))
        };
        files.into_iter().enumerate().map(attachment).collect()
    }

    pub(crate) fn failed_files(&self) -> usize {
        // Working out the attachments costs far more than seeing that no download has failed.
        let is_failure =
            |progress: &Progress| matches!(progress, Progress::GivenUp { reason, .. } if *reason != Reason::Disabled);
        let attachments = if self.progress.values().any(is_failure) { self.attachments() } else { Vec::new() };
        attachments.iter().filter(|attachment| matches!(attachment.state, State::Failed(_))).count()
    }

    /// The names of its files in the media store.
    pub(crate) fn objects(&self) -> impl Iterator<Item = (AttachmentId, &ObjectName)> {
        self.progress.iter().filter_map(|(id, progress)| match progress {
            Progress::Stored(stored) => Some((*id, &stored.object)),
            Progress::GivenUp { .. } => None,
        })
    }

    /// Records a finished download of a current attachment.
    pub(crate) fn keep(&mut self, id: AttachmentId, stored: Stored) {
        self.progress.insert(id, Progress::Stored(stored));
    }

    /// Gives each attachment that lacks its bytes the file that came inline for it, which it takes out of `files`.
    pub(crate) fn take_inline(&mut self, files: &mut Vec<InlineFile>) {
        for Attachment { id, file, state, .. } in self.attachments() {
            let at = file.inline.and_then(|key| files.iter().position(|inline| inline.key == key));
            match at.filter(|_| !matches!(state, State::Ready(_))).map(|at| files.swap_remove(at).outcome) {
                Some(Ok(stored)) => self.keep(id, stored),
                Some(Err(reason)) => self.give_up(id, &[], reason),
                None => {}
            }
        }
    }

    /// Records that these links of a current attachment will not be tried again.
    pub(crate) fn give_up(&mut self, id: AttachmentId, spent: &[Link], why: Reason) {
        let progress =
            self.progress.entry(id).or_insert(Progress::GivenUp { links: Vec::new(), reason: why, refused_key: None });
        if let Progress::GivenUp { links, reason, refused_key } = progress {
            links.extend(spent.iter().map(Link::fingerprint));
            (*reason, *refused_key) = (why, None);
        }
    }

    /// Records which credentials the provider refused, for an attachment that has just been given up.
    pub(crate) fn name_refused_key(&mut self, id: AttachmentId, key: String) {
        if let Some(Progress::GivenUp { refused_key, .. }) = self.progress.get_mut(&id) {
            *refused_key = Some(key);
        }
    }

    /// Gives up every file that has no outcome yet, because the workspace downloads nothing.
    pub(crate) fn decline_downloads(&mut self) {
        for attachment in self.attachments() {
            match attachment.state {
                State::Pending(links) => self.give_up(attachment.id, &links, Reason::Disabled),
                State::Unavailable(_) => self.give_up(attachment.id, &[], Reason::Disabled),
                State::Ready(_) | State::Failed(_) => {}
            }
        }
    }

    /// Forgets what was given up for a `wanted` reason, so that it is tried again. Returns how many files that is.
    pub(crate) fn retry_files(&mut self, wanted: impl Fn(Reason) -> bool) -> usize {
        let is_retried =
            |_: &_, progress: &mut Progress| matches!(progress, Progress::GivenUp { reason, .. } if wanted(*reason));
        self.progress.extract_if(.., is_retried).count()
    }

    /// A deleted message keeps the kind that it was given. Only a message of format 1 was given none.
    fn kind(&self, has_files: bool, has_text: bool) -> Option<MessageKind> {
        let given = self.layers.highest(|content| content.kind)?;
        Some(if self.deleted { given } else { given.with_content(has_files, has_text) })
    }

    /// What the albums service gets to know. `None` while an edit or a deletion waits for its original.
    pub(crate) fn view(&self) -> Option<relay::Child> {
        let (shown, basis) = (self.shown?, self.layers.basis()?);
        let text = |field: fn(&Content) -> &Option<String>| {
            self.layers.highest(|content| field(content).clone()).unwrap_or_default()
        };
        let lasting = |field: fn(&Content) -> &Option<String>| {
            self.layers.highest_of_all(|content| field(content).clone()).unwrap_or_default()
        };
        let in_album = |field: fn(&Place) -> Option<i64>| {
            let is_ours = |place: &Place| place.id.is_none() || place.id == self.album;
            self.album
                .as_ref()
                .and(self.layers.highest_of_all(|content| field(&content.album).filter(|_| is_ours(&content.album))))
        };
        let origin = match basis.rank.tier {
            Tier::Original if basis.outbound => pb::Origin::Outbound,
            Tier::Original => pb::Origin::Inbound,
            Tier::History if self.live.is_some() => pb::Origin::Inbound,
            Tier::Standby | Tier::History | Tier::Edit => pb::Origin::History,
        };
        let own_author = basis.outbound.then(|| self.layers.highest_of_all(|content| content.author)).flatten();
        let author = match basis.outbound {
            true => own_author.map(Into::into).unwrap_or_default(),
            false => pb::Author::Customer,
        };
        let received_at = shown.receipt.time.into();
        let (attachments, words) = (self.attachments(), text(|content| &content.text));
        let kind = self.kind(!attachments.is_empty(), !words.is_empty());
        let contacts =
            self.layers.highest(|content| content.contacts.clone()).unwrap_or_else(|| contacts_in(&attachments));
        // What seemed to await its content is an album's announcement if it is named as a header and is no child.
        let is_stand_in = kind == Some(MessageKind::StandIn);
        let is_announcement = is_stand_in && self.header.is_some() && self.album.is_none();
        let message = pb::Message {
            id: self.id().to_string(),
            scope: Some(self.scope.clone().into()),
            provider_message_id: self.provider_id.clone(),
            album_id: self.album_id().map(|id| id.to_string()).unwrap_or_default(),
            album_index: in_album(|place| place.index),
            album_total: in_album(|place| place.total).or(self.header_total),
            text: words,
            attachments: attachments.into_iter().map(Into::into).collect(),
            sender_id: self.sender_id().unwrap_or_default().into(),
            sender_name: lasting(|content| &content.sender_name),
            sender_aliases: self.layers.highest_of_all(|content| content.sender_aliases.clone()).unwrap_or_default(),
            origin: origin.into(),
            sent_at: self.layers.sent_at().map(timestamp),
            received_at: Some(received_at),
            edited_at: self
                .layers
                .best(Tier::Edit)
                .map(|edit| edit.edited_at.or(edit.rank.at).map_or(received_at, timestamp)),
            deleted: self.deleted,
            provider_json: self.layers.json(),
            provider_event_type: basis.event_type.clone(),
            conversation_name: text(|content| &content.conversation_name),
            conversation_type: text(|content| &content.conversation_type),
            version: self.revision.0,
            sort_time: Some(shown.sort_time.into()),
            // The albums service shows the one that it has stored, which outlasts a restore of intake.
            arrival: 0,
            thread_id: lasting(|content| &content.thread_id),
            reply_to_provider_message_id: lasting(|content| &content.reply_to),
            kind: kind.map(MessageKind::word).unwrap_or_default().into(),
            source: self.source.to_string(),
            author: author.into(),
            choice: self.layers.highest(|content| content.choice.clone()).map(Into::into),
            location: self.layers.highest(|content| content.location.clone()).map(Into::into),
            contacts: contacts.into_iter().map(Into::into).collect(),
            receipt: self.mark.map(|_| self.status.clone().unwrap_or(SendStatus::Accepted).into()),
        };
        Some(relay::Child {
            message: Some(message),
            provider_album_id: self.album.clone().unwrap_or_default(),
            arrival: shown.receipt.arrival.0,
            live: self.live.map(|live| relay::Receipt { time: live.time.0, arrival: live.arrival.0 }),
            forwarded: basis.forwarded,
            is_hidden_from_search: self.is_hidden_from_search,
            is_notice: kind == Some(MessageKind::Notice) || is_announcement || self.is_copy,
            may_be_automatic: own_author == Some(Author::BusinessApp),
            is_stand_in: is_stand_in && !is_announcement && !self.deleted,
            objects: self.objects().map(|(id, object)| (id.to_string(), object.to_string())).collect(),
        })
    }
}

impl From<SendStatus> for pb::Receipt {
    fn from(status: SendStatus) -> Self {
        let (state, cause) = match status {
            SendStatus::Accepted => (pb::ReceiptState::Accepted, String::new()),
            SendStatus::Failed(cause) => (pb::ReceiptState::Failed, cause),
            SendStatus::Delivered => (pb::ReceiptState::Delivered, String::new()),
            SendStatus::Read => (pb::ReceiptState::Read, String::new()),
        };
        Self { state: state.into(), cause }
    }
}

/// The cards in the files that have been stored.
fn contacts_in(attachments: &[Attachment]) -> Vec<Contact> {
    let stored =
        attachments.iter().filter_map(|file| if let State::Ready(stored) = &file.state { Some(stored) } else { None });
    Contact::first_of(stored.flat_map(|stored| stored.contacts.iter().cloned()))
}

fn timestamp(time: jiff::Timestamp) -> prost_types::Timestamp {
    prost_types::Timestamp { seconds: time.as_second(), nanos: time.subsec_nanosecond() }
}
