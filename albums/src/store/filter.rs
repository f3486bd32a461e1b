//! The conditions that the lists share.

use albumd_platform::{
    db::Sql,
    identity::{Scope, text_key},
    sql,
    time::Time,
};
use albumd_proto::v1::MediaState;

/// Empty and absent fields match everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub scope: Scope,
    pub sender_id: String,
    pub since: Option<Time>,
    pub until: Option<Time>,
    pub media: MediaState,
}

/// The `provider_key`, `account_key` and `chat_key` of a scope.
pub(super) fn keys(scope: &Scope) -> [i64; 3] {
    [&scope.provider, &scope.account, &scope.conversation].map(|text| text_key(text))
}

/// The condition for a workspace's jobs or reviews inside a scope. With a conversation, it reads the index by chat.
pub(super) fn queue_condition(workspace: &str, scope: &Scope) -> Sql {
    let mut condition =
        sql!(if scope.conversation.is_empty() { "workspace = ?" } else { "workspace || '' = ?" }, workspace);
    Filter { scope: scope.clone(), ..Filter::default() }.push_onto(&mut condition, false);
    condition
}

impl Filter {
    /// The columns hold hashes, so whatever they let through is checked against the texts.
    pub(crate) fn matches(&self, scope: &Scope, sender_id: &str) -> bool {
        self.scope.contains(scope) && (self.sender_id.is_empty() || self.sender_id == sender_id)
    }

    /// Appends every condition but the time's. `is_narrow` says that the caller has one with a better index.
    ///
    /// Only the condition that is likely to be the most selective may use its index: `+ 0` hides the others from
    /// the planner, which has no statistics to go by.
    pub(super) fn push_onto(&self, query: &mut Sql, is_narrow: bool) {
        let media = match self.media {
            MediaState::Unspecified => None,
            MediaState::Pending => Some("AND (media & 1) <> 0"),
            MediaState::Ready => Some("AND (media & 2) <> 0"),
            MediaState::Failed => Some("AND (media & 4) <> 0"),
            MediaState::Unavailable => Some("AND (media & 8) <> 0"),
        };
        let Scope { provider, account, conversation } = &self.scope;
        let by_sender = conversation.is_empty();
        let by_account = by_sender && self.sender_id.is_empty() && media.is_none() && !is_narrow;
        let conditions = [
            (conversation, "AND chat_key = ?"),
            (&self.sender_id, if by_sender { "AND sender_key = ?" } else { "AND sender_key + 0 = ?" }),
            (account, if by_account { "AND account_key = ?" } else { "AND account_key + 0 = ?" }),
            (provider, "AND provider_key = ?"),
        ];
        for (text, condition) in conditions.into_iter().filter(|(text, _)| !text.is_empty()) {
            query.push(sql!(condition, text_key(text)));
        }
        media.into_iter().for_each(|condition| query.push(sql!(condition)));
    }

    /// Lets a list of albums or messages use its index by time, unless a condition has an index of its own.
    ///
    /// Given the choice, both planners may take that one, and read all of history for a rare account.
    pub(super) fn push_last_resort(&self, query: &mut Sql, is_narrow: bool) {
        let keys = [&self.scope.account, &self.scope.conversation, &self.sender_id];
        if !is_narrow && self.media == MediaState::Unspecified && keys.iter().all(|key| key.is_empty()) {
            query.push(sql!("AND media >= 0"));
        }
    }

    /// The times that match, as `since..until`.
    pub(super) fn times(&self) -> (i64, i64) {
        (self.since.map_or(i64::MIN, |time| time.0), self.until.map_or(i64::MAX, |time| time.0))
    }
}
