//! What senders say, and what the manual says must come of it. It shares no code with albumd's own merge.

use std::{fmt, time::Duration};

use albumd_proto::v1::Origin;

pub(super) const WORKSPACES: [&str; 2] = ["acme", "other"];
/// A third workspace, whose messages an operator keeps erasing. Only the promise about removal is checked there.
pub(super) const ERASED: &str = "erased";
/// A fourth, in which customers and staff write while a bot thinks. Only the promise about conversations is checked there.
pub(super) const CHATS: &str = "chats";
/// A fifth, whose replies albumd itself sends to the providers' stand-ins.
pub(super) const SHOPS: &str = "shops";
/// These come through the API, and go from one owner to the next.
pub(super) const REUSED_NAMES: [&str; 3] = ["guest-a", "guest-b", "guest-c"];
/// It stands for the workspace of a token that is for all of them.
pub(super) const EVERY: &str = "every";
pub(super) const MAX_WAIT_IN_CHATS: Duration = Duration::from_secs(4);
pub(super) const QUIET_PERIOD: Duration = Duration::from_millis(300);
pub(super) const MISSING_WAIT: Duration = Duration::from_millis(700);
pub(super) const MAX_WAIT: Duration = Duration::from_millis(1000);
pub(super) const LEASE: Duration = Duration::from_secs(2);

/// The consumers that send replies, in ordered turns. The first has workers, and the second a `push_url`.
pub(super) const REPLIERS: [&str; 2] = ["replier", "pushed"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    UnifyPort,
    Telegram,
    Line,
    Meta,
    Twilio,
    Evolution,
    Waha,
    Generic,
}

impl Source {
    pub(crate) const ALL: [Self; 8] = [
        Self::UnifyPort,
        Self::Telegram,
        Self::Line,
        Self::Meta,
        Self::Twilio,
        Self::Evolution,
        Self::Waha,
        Self::Generic,
    ];

    /// In the deployment's configuration.
    pub(super) fn name(self) -> &'static str {
        ["wa", "bot", "line", "meta", "twilio", "evolution", "waha", "generic"][self as usize]
    }

    pub(super) fn provider(self) -> &'static str {
        ["whatsapp", "telegram-bot", "line-bot", "meta-whatsapp", "twilio", "evolution", "waha", "in-house"]
            [self as usize]
    }

    /// Whether an album's total comes in a header, and not with its children.
    pub(super) fn has_headers(self) -> bool {
        matches!(self, Self::Evolution | Self::Waha)
    }

    /// Whether every message and edit has a text, and an edit has nothing else.
    pub(super) fn edits_only_text(self) -> bool {
        matches!(self, Self::Meta | Self::Evolution | Self::Waha)
    }
}

/// Names a message. Every workspace and source counts from 1, so ids collide wherever they may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub workspace: &'static str,
    pub source: Source,
    pub conversation: u32,
    pub number: u32,
}

impl Key {
    /// Whether intake must ask for its deliveries.
    pub(super) fn is_polled(&self) -> bool {
        (self.workspace, self.source) == (WORKSPACES[1], Source::Telegram)
    }

    /// Whether its source has a `forward_url`.
    pub(super) fn has_existing_bot(&self) -> bool {
        (self.workspace, self.source) == (WORKSPACES[0], Source::Telegram)
    }
}

/// Every text and file of a message begins with this.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.workspace, self.source.name(), self.number)
    }
}

/// A later variant beats an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Act {
    History,
    Original,
    /// The nth.
    Edit(u32),
    Deletion,
    /// It announces the total of an album, and its key names no message.
    Header,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub album: u32,
    pub index: Option<i64>,
    pub total: Option<i64>,
}

/// What one delivery says about one message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Statement {
    pub key: Key,
    pub act: Act,
    pub place: Option<Place>,
    pub thread: Option<u32>,
    pub outbound: bool,
    pub has_text: bool,
    /// Which of the message's files it carries. An edit may replace one.
    pub file: Option<u32>,
    /// The number of a message in its conversation whose original text it repeats, as a Telegram reply does.
    pub quotes: Option<u32>,
    /// Tells apart the events that say the same.
    pub event: u32,
}

impl Statement {
    pub(super) fn text(&self) -> Option<String> {
        self.has_text.then(|| format!("{} {:?}", self.key, self.act))
    }

    pub(super) fn file_name(&self) -> Option<String> {
        self.file.map(|version| format!("{}-{version}", self.key))
    }

    pub(super) fn album(&self) -> Option<(&'static str, Source, u32, u32)> {
        Some((self.key.workspace, self.key.source, self.key.conversation, self.place?.album))
    }

    /// Whether it replaces all that is below it, and so needs no original.
    fn is_whole(&self) -> bool {
        match self.key.source {
            Source::Telegram => self.act != Act::Deletion,
            source => source == Source::Generic && matches!(self.act, Act::Edit(_)),
        }
    }

    /// Whether it makes its message visible.
    pub(super) fn shows(&self) -> bool {
        self.act <= Act::Original || self.is_whole()
    }
}

/// The bytes of a file. A few are large, and of those the ones that never come inline are stored on S3 in parts.
pub(super) fn file_bytes(name: &str) -> String {
    let lines = match &name[name.len() - "777-0".len()..] {
        "777-0" => 100_000,
        "778-0" => 400_000,
        _ => 4,
    };
    format!("{name}\n").repeat(lines)
}

/// A message as a client sees it, apart from its file's bytes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Content {
    pub text: String,
    pub origin: Origin,
    pub thread: String,
    pub in_album: bool,
    pub index: Option<i64>,
    pub total: Option<i64>,
    pub files: usize,
    pub edited: bool,
    pub deleted: bool,
}

/// The content and the file's name that these statements give, in any order. `None` while nothing is visible.
pub(super) fn merge(statements: &[Statement]) -> Option<(Content, Option<String>)> {
    let basis = statements.iter().find(|statement| statement.shows())?;
    let deleted = statements.iter().any(|statement| statement.act == Act::Deletion);
    let floor = statements.iter().filter(|statement| statement.is_whole()).map(|statement| statement.act).max();
    let top = |field: fn(&Statement) -> Option<String>| {
        let showing = statements.iter().filter(|statement| !deleted && Some(statement.act) >= floor);
        showing.filter_map(|statement| Some((statement.act, field(statement)?))).max().map(|(_, value)| value)
    };
    let file = top(Statement::file_name);
    let content = Content {
        text: top(Statement::text).unwrap_or_default(),
        origin: match statements.iter().find(|statement| statement.act == Act::Original) {
            Some(original) if original.outbound => Origin::Outbound,
            Some(_) => Origin::Inbound,
            None => Origin::History,
        },
        thread: basis.thread.map(|thread| thread.to_string()).unwrap_or_default(),
        in_album: basis.place.is_some(),
        index: basis.place.and_then(|place| place.index),
        total: basis.place.and_then(|place| place.total),
        files: file.iter().len(),
        edited: statements.iter().any(|statement| matches!(statement.act, Act::Edit(_))),
        deleted,
    };
    Some((content, file))
}
