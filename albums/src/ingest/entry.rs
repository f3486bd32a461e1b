//! Converting the relay's wire messages into the values that the rules take.

use std::collections::BTreeMap;

use albumd_platform::{
    identity::{MessageId, PersonId},
    names::WorkspaceName,
    people::Person,
    position::Position,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::relay::v1 as relay;

use crate::rules::{
    messages::{Message, Receipt, Revision},
    projection::{History, RelayedChange},
};

/// Validates one entry of a batch. No retry would help an entry that is refused.
pub(super) fn validate(workspace: &WorkspaceName, entry: relay::Entry) -> Result<RelayedChange, relay::Refusal> {
    let refuse = |cause: &str| relay::Refusal { message_id: entry.message_id.clone(), cause: cause.into() };
    let id = MessageId::try_from(&entry.message_id[..]).map_err(|_| refuse("its id is malformed"))?;
    let revision = entry.child.map(|relayed| Revision::new(workspace, id, to_message(relayed)?));
    let revision = revision.transpose().map_err(refuse)?;
    let history = match (entry.refill, entry.in_doubt) {
        (false, _) => History::New,
        (true, true) => History::InDoubt,
        (true, false) => History::Handled,
    };
    Ok(RelayedChange { id, revision, has_expired: entry.has_expired, history, trace: Trace(entry.traceparent) })
}

pub(super) fn people(relayed: Vec<relay::Person>) -> BTreeMap<PersonId, Person> {
    let person = |relay::Person { id, provider, account, addresses }| {
        Some((PersonId::try_from(&id[..]).ok()?, Person { provider, account, addresses }))
    };
    relayed.into_iter().filter_map(person).collect()
}

/// The relay calls every message a `Child`, whether it is in an album or not.
fn to_message(relayed: relay::Child) -> Result<Message, &'static str> {
    Ok(Message {
        content: relayed.message.ok_or("it has no message")?,
        provider_album_id: relayed.provider_album_id,
        arrival: Position(relayed.arrival),
        receipt: relayed.live.map(|live| Receipt { time: Time(live.time), arrival: Position(live.arrival) }),
        forwarded: relayed.forwarded,
        is_notice: relayed.is_notice,
        is_stand_in: relayed.is_stand_in,
        is_hidden_from_search: relayed.is_hidden_from_search,
        may_be_automatic: relayed.may_be_automatic,
        objects: relayed.objects.into_iter().filter_map(|(id, name)| Some((id.parse().ok()?, name.into()))).collect(),
    })
}

#[cfg(test)]
mod tests {
    use albumd_platform::identity::Scope;
    use albumd_proto::v1 as pb;

    use super::*;

    #[test]
    fn an_entry_is_refused_unless_its_id_is_that_of_its_message_in_this_workspace() {
        let scope = Scope { provider: "whatsapp".into(), account: "shop".into(), conversation: "chat".into() };
        let id = scope.key(&"acme".into()).message("a");
        let entry = |provider_id: &str| {
            let (scope, provider_message_id) = (Some(scope.clone().into()), provider_id.into());
            let message = pb::Message { id: id.to_string(), scope, provider_message_id, ..Default::default() };
            let child = relay::Child { message: Some(message), ..Default::default() };
            relay::Entry { message_id: id.0.into(), child: Some(child), ..Default::default() }
        };
        assert_eq!(validate(&"acme".into(), entry("a")).unwrap().id, id);
        for (workspace, entry) in [
            ("other", entry("a")),
            ("acme", entry("b")),
            ("acme", relay::Entry { message_id: vec![1], ..entry("a") }),
            ("acme", relay::Entry { child: Some(relay::Child::default()), ..entry("a") }),
        ] {
            let named = entry.message_id.clone();
            assert_eq!(validate(&workspace.into(), entry).err().map(|refusal| refusal.message_id), Some(named));
        }
    }
}
