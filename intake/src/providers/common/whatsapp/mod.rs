//! WhatsApp's own message structure and addresses, which gateways that link to a phone pass on.

mod cleaning;
mod content;
mod structure;

use albumd_platform::identity::Scope;
pub(crate) use cleaning::{NEVER_STORED, clean, remove_media_urls};
pub(crate) use content::words_of_card;
pub(crate) use structure::{Unwrapped, album_of, header, is_variant};

use crate::message::{Change, Fact, Item, Mark, Party, Rank, SendStatus, Skip, Tier};

/// Of two copies of a message, the one that names its sender by phone number wins.
pub(crate) fn rank(tier: Tier, sender_id: Option<&str>) -> Rank {
    Rank { tier, event_number: sender_id.is_some_and(|id| !id.ends_with("@lid")).into(), ..Rank::default() }
}

/// Whether it is the address of a broadcast list. A recipient sees what is sent to one in the sender's own chat.
pub(crate) fn is_broadcast_list(address: &str) -> bool {
    address.ends_with("@broadcast") && address != STATUS_UPDATES
}

/// The address of a chat or of a person.
#[derive(Clone)]
pub(crate) struct Jid {
    pub address: String,
    /// The person's LID, if the delivery has it. It may be the address too.
    lid: Option<String>,
}

impl Jid {
    /// The phone form if either address has it, and otherwise the first. `phone_host` is how the gateway spells that.
    pub(crate) fn preferring_phone(first: String, other: Option<String>, phone_host: &str) -> Self {
        let user_at = |hosts: &[&str], host: &str| {
            let mut both = [Some(&first), other.as_ref()].into_iter().flatten().filter_map(|jid| person(jid));
            both.find(|(_, given)| hosts.contains(given)).map(|(user, _)| format!("{user}@{host}"))
        };
        if person(&first).is_none() {
            return Self { address: first, lid: None };
        }
        let lid = user_at(&[LID_HOST], LID_HOST);
        Self { address: user_at(&PHONE_HOSTS, phone_host).or(lid.clone()).unwrap_or(first), lid }
    }

    /// Whether it is one person's, who can appear both by phone number and by LID.
    pub(crate) fn is_person(&self) -> bool {
        person(&self.address).is_some()
    }

    pub(crate) fn is_phone_number(&self) -> bool {
        person(&self.address).is_some_and(|(_, host)| host != LID_HOST)
    }

    /// The person's LID, if that is not the address.
    pub(crate) fn aliases(&self) -> Option<Vec<String>> {
        self.lid.clone().filter(|lid| *lid != self.address).map(|lid| vec![lid])
    }

    pub(crate) fn party(&self) -> Party {
        [self.address.clone()].into_iter().chain(self.lid.clone()).collect()
    }

    pub(crate) fn conversation_type(&self) -> Option<String> {
        match self.address.rsplit_once('@') {
            _ if self.is_person() => Some("user".into()),
            Some((_, "g.us")) => Some("group".into()),
            Some((_, "newsletter")) => Some("channel".into()),
            _ => None,
        }
    }

    pub(crate) fn scope(&self, provider: &str, account: &str) -> Scope {
        Scope { provider: provider.into(), account: account.into(), conversation: self.address.clone() }
    }

    /// A fact about the message with this raw id in this chat.
    pub(crate) fn fact(&self, scope: Scope, sender: Option<&Self>, id: String, change: Change) -> Result<Fact, Skip> {
        if self.address == STATUS_UPDATES {
            return Err(Skip::ignored("a status update"));
        }
        if self.address.ends_with("@newsletter") {
            return Err(Skip::ignored("a channel's post"));
        }
        let (is_known_by_account, party) = (self.is_person(), Some(self.owner(&scope, sender)));
        Ok(Fact { is_known_by_account, party, album_has_header: true, ..Fact::new(scope, id, change) })
    }

    /// The item of a receipt for the account's own message with this raw id. `own` is the account's address.
    pub(crate) fn receipt(&self, scope: Scope, own: Option<Self>, id: String, status: SendStatus) -> Item {
        // An engine may not have taken the id that albumd chose, and its receipt can overtake its answer.
        let (mark, change) = (Mark::in_whatsapp_id(&id), Change::Receipt { status, needs_message: false });
        let fact = self.fact(scope.clone(), own.as_ref(), id, change).map(|fact| Fact { mark, ..fact });
        self.item(scope, own, fact)
    }

    /// An item in this chat. Even one that is skipped can show both of a person's addresses.
    pub(crate) fn item(&self, scope: Scope, sender: Option<Self>, fact: Result<Fact, Skip>) -> Item {
        let party = fact.is_err().then(|| self.owner(&scope, sender.as_ref()));
        let party = party.filter(|party| party.addresses().count() > 1);
        Item { party, ..Item::new(Some(scope), sender.map(|sender| sender.address), fact) }
    }

    /// The person that a direct chat is with, or the sender in any other.
    fn owner(&self, scope: &Scope, sender: Option<&Self>) -> Party {
        let owner = if self.is_person() { Some(self).filter(|_| !scope.conversation.is_empty()) } else { sender };
        owner.map(Self::party).unwrap_or_default()
    }
}

const STATUS_UPDATES: &str = "status@broadcast";
const PHONE_HOSTS: [&str; 2] = ["s.whatsapp.net", "c.us"];
const LID_HOST: &str = "lid";

/// The user, without any device, and the host of a person's address.
fn person(jid: &str) -> Option<(&str, &str)> {
    let (user, host) = jid.split_once('@').filter(|(_, host)| *host == LID_HOST || PHONE_HOSTS.contains(host))?;
    Some((user.split(':').next()?, host))
}

/// Each way in which a gateway may spell this address as a sender's id. There is none if it is not a person's.
pub(crate) fn spellings(jid: &str) -> Vec<String> {
    match person(jid) {
        Some((user, LID_HOST)) => vec![format!("{user}@{LID_HOST}")],
        Some((user, _)) => PHONE_HOSTS.map(|host| format!("{user}@{host}")).into(),
        None => Vec::new(),
    }
}

/// Each address that `@digits` in a text may stand for.
pub(crate) fn mentioned_as(digits: &str) -> impl Iterator<Item = String> {
    PHONE_HOSTS.into_iter().chain([LID_HOST]).map(move |host| format!("{digits}@{host}"))
}
