//! The chat that a reply goes to, as the message that it answers shows it.

use std::sync::Arc;

use albumd_platform::{db, identity::MessageId, time::Time};
use albumd_proto::v1 as pb;
use jiff::Timestamp;

use crate::{
    context::{SourceState, Workspace},
    message::{Envelope, Mark, Message, time_of_reply},
    providers::{self, Sending, Source, Target},
};

pub(super) struct Chat {
    pub workspace: Arc<Workspace>,
    pub answered: Message,
    pub source: Source,
    pub state: Arc<SourceState>,
    pub to: Target,
    asked_at: Option<Timestamp>,
}

impl Chat {
    /// `ids` are those of a turn's last messages, the latest first. The inner error says why nothing can be sent.
    pub(super) async fn of(workspace: &Arc<Workspace>, ids: &[Vec<u8>]) -> anyhow::Result<Result<Self, String>> {
        let ids = ids.iter().filter_map(|id| MessageId::try_from(&id[..]).ok()).collect();
        let Some(answered) = workspace.store.first_whole(ids).await? else {
            return Ok(Err("the messages that it answers have been erased".into()));
        };
        let table = format!("workspaces.{}.sources.{}", workspace.name(), answered.source);
        let Some(source) = workspace.store.settings.sources.get(&answered.source).cloned() else {
            return Ok(Err(format!("{table} is not in the configuration")));
        };
        let (to, state) = (target(&source, &answered), workspace.sources[&answered.source].clone());
        let Some(sending) = source.provider.sending() else { return Ok(Err(format!("{table} cannot send"))) };
        if let [key, ..] = &sending.missing_keys(Some(&to.scope))[..] {
            return Ok(Err(format!("a reply needs {table}.{key}, which is not set")));
        }
        let asked_at = answered.contents().find_map(|content| content.sent_at);
        Ok(Ok(Self { workspace: workspace.clone(), answered, source, state, to, asked_at }))
    }

    pub(super) fn sending(&self) -> &dyn Sending {
        self.source.provider.sending().expect("a chat is made only for a source that sends")
    }

    /// A message of this conversation.
    pub(super) async fn message(&self, id: MessageId) -> db::Result<Option<Target>> {
        let (ours, party) = (&self.answered.scope, &self.answered.party);
        let is_here = |Message { scope, .. }: &Message| {
            let is_same_account = (&scope.provider, &scope.account) == (&ours.provider, &ours.account);
            let is_same_person = self.is_known_by_account() && party.addresses().any(|it| *it == scope.conversation);
            scope == ours || (is_same_account && is_same_person)
        };
        let message = self.workspace.store.first_whole(vec![id]).await?;
        Ok(message.filter(is_here).map(|message| target(&self.source, &message)))
    }

    fn is_known_by_account(&self) -> bool {
        providers::has_aliases(&self.answered.scope) && self.to.conversation_type != "group"
    }

    /// For the messages of a part whose try began at this time.
    pub(super) fn envelope(&self, mark: Mark, quoted: Option<&Target>, began_at: Time) -> Envelope {
        Envelope {
            scope: self.answered.scope.clone(),
            party: self.is_known_by_account().then(|| self.answered.known_party(true)),
            thread_id: self.to.thread_id.clone(),
            conversation_type: self.to.conversation_type.clone(),
            quoted_id: quoted.map(|quoted| quoted.provider_id.clone()),
            mark,
            sent_at: time_of_reply(began_at, self.asked_at),
        }
    }
}

fn target(source: &Source, message: &Message) -> Target {
    let pb::Message { thread_id, conversation_type, provider_json, received_at, .. } =
        message.view().and_then(|view| view.message).unwrap_or_default();
    let mut scope = message.scope.clone();
    scope.account = source.given_account(&scope.account);
    let addresses = message.sender_ids().map(String::from).chain(message.sender_aliases().cloned());
    Target {
        scope,
        provider_id: message.provider_id.clone(),
        thread_id,
        conversation_type,
        provider_json: provider_json.parse().unwrap_or_default(),
        sender_addresses: addresses.chain(message.party.addresses().cloned()).collect(),
        age: Time::now().since(received_at.unwrap_or_default().into()),
    }
}
