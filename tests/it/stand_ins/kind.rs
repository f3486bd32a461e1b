//! The providers, and where a customer is to be found at each.

use super::{dialect::Dialect, evolution, generic, line, messenger, telegram, twilio, unifyport, waha, whatsapp};
use crate::support::payloads::{PUBLIC_URL, SECRET};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Telegram,
    Line,
    WhatsApp,
    Messenger,
    Instagram,
    Twilio,
    Evolution,
    Waha,
    UnifyPort,
    Generic,
}

impl Kind {
    pub(crate) const ALL: [Self; 10] = [
        Self::Telegram,
        Self::Line,
        Self::WhatsApp,
        Self::Messenger,
        Self::Instagram,
        Self::Twilio,
        Self::Evolution,
        Self::Waha,
        Self::UnifyPort,
        Self::Generic,
    ];

    /// Every kind, with each variant that it has.
    pub(crate) fn with_variants() -> impl Iterator<Item = (Self, Variant)> + Clone {
        Self::ALL.into_iter().flat_map(|kind| {
            let others: &[Variant] = match kind {
                Self::Telegram => &[Variant::Topic, Variant::Business, Variant::ChannelDirect],
                Self::Line => &[Variant::Group, Variant::NoToken],
                Self::Twilio => &[Variant::Sms],
                Self::Evolution => &[Variant::NoOwnIds],
                Self::Waha => &[Variant::NoOwnIds, Variant::Gows],
                _ => &[],
            };
            [Variant::Usual].iter().chain(others).map(move |variant| (kind, *variant))
        })
    }

    pub(super) fn dialect(self) -> &'static dyn Dialect {
        match self {
            Self::Telegram => &telegram::Telegram,
            Self::Line => &line::Line,
            Self::WhatsApp => &whatsapp::WhatsApp,
            Self::Messenger => &messenger::Messenger { is_instagram: false },
            Self::Instagram => &messenger::Messenger { is_instagram: true },
            Self::Twilio => &twilio::Twilio,
            Self::Evolution => &evolution::Evolution,
            Self::Waha => &waha::Waha,
            Self::UnifyPort => &unifyport::UnifyPort,
            Self::Generic => &generic::Generic,
        }
    }

    /// The name of the source that has this account, which is 0 or 1. A bot and a channel are a source each.
    pub(crate) fn source(self, account: u64) -> &'static str {
        match self {
            Self::Telegram => ["bot", "bot-1"][account as usize],
            Self::Line => ["line", "line-1"][account as usize],
            Self::WhatsApp | Self::Messenger | Self::Instagram => "meta",
            Self::Twilio => "twilio",
            Self::Evolution => "evolution",
            Self::Waha => "waha",
            Self::UnifyPort => "wa",
            Self::Generic => "generic",
        }
    }

    /// The provider's id of that account. It ends in the account's number.
    pub(crate) fn account_id(self, account: u64) -> String {
        match self {
            Self::Telegram => format!("424{account}"),
            Self::Line => format!("Ubot{account}"),
            Self::WhatsApp => format!("70{account}"),
            Self::Messenger => format!("50{account}"),
            Self::Instagram => format!("60{account}"),
            Self::Twilio => format!("+1555000000{account}"),
            _ => format!("shop{account}"),
        }
    }

    /// The TOML that gives a workspace this account, with the stand-ins at `url`.
    pub(crate) fn setting(self, url: &str, workspace: &str, account: u64) -> String {
        let source = self.source(account);
        let keys = self.dialect().keys(&format!("{url}/{workspace}/{source}"), &self.account_id(account));
        let secrets = if self == Self::Generic { String::new() } else { format!("secrets = ['{SECRET}']") };
        format!("intake.public_url = '{PUBLIC_URL}'\n[workspaces.{workspace}.sources.{source}]\n{secrets}\n{keys}\n")
    }
}

/// A chat that differs from its provider's most usual one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Variant {
    Usual,
    /// A topic of a Telegram forum.
    Topic,
    /// A chat of a Telegram business account.
    Business,
    /// The direct messages of a Telegram channel.
    ChannelDirect,
    /// A LINE group.
    Group,
    /// A LINE chat whose events have no reply token.
    NoToken,
    /// Twilio without WhatsApp.
    Sms,
    /// Evolution 2.3.7 or WAHA's engine WEBJS, which take no message id. The usual ones are 2.4.0 and NOWEB.
    NoOwnIds,
    /// WAHA's engine GOWS.
    Gows,
}

#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub workspace: String,
    pub kind: Kind,
    pub account: u64,
    pub variant: Variant,
    /// Seven digits that are part of the chat's id. A message's number is these and three more.
    pub customer: u64,
}

impl Address {
    pub(super) fn account_id(&self) -> String {
        self.kind.account_id(self.account)
    }

    pub(super) fn route(&self) -> String {
        format!("{}/{}", self.workspace, self.kind.source(self.account))
    }

    pub(super) fn phone(&self) -> String {
        format!("1555{}", self.customer)
    }
}
