//! Which index each list reads, and a `WHERE` clause that leaves the planner no other.
//!
//! The planners have no statistics to go by, and a wrong choice reads all of history to find one rare account. So only
//! the chosen index's conditions are written plainly. The others are written in a form that no index can serve, such as
//! `state + 0 = ?`.

use albumd_platform::{
    db::Sql,
    identity::{AlbumId, text_key},
    names::{ConsumerName, WorkspaceName},
    sql,
};
use albumd_proto::v1::{AlbumState, MediaState};

use super::filter::{AlbumFilter, Filter};
use crate::rules::jobs::JobState;

/// A list, with the conditions that it has beside its [`Filter`].
#[derive(Clone, Copy)]
pub(super) enum List<'a> {
    Albums(AlbumFilter),
    Messages { only_standalone: bool },
    Children(AlbumId),
    Conversations,
    Jobs { consumer: &'a ConsumerName, state: JobState },
    Reviews { resolved: bool },
}

/// An index of the list's table. `ByChat` is `albums_by_chat` for albums, `jobs_by_chat` for jobs, and so on.
#[derive(Clone, Copy, PartialEq)]
enum Index {
    OfAlbum,
    ByChat,
    BySender,
    Flagged,
    ByState,
    /// The partial index of the media state that is asked for, such as `albums_failed`.
    ByMedia,
    ByAccount,
    Standalone,
    ByTime,
}

/// The index of the condition that is likely to match the fewest rows.
fn choose_index(list: List<'_>, filter: &Filter) -> Index {
    match list {
        List::Children(_) => Index::OfAlbum,
        List::Conversations => Index::ByTime,
        _ if !filter.scope.conversation.is_empty() => Index::ByChat,
        List::Jobs { .. } => Index::ByState,
        List::Reviews { .. } => Index::ByTime,
        _ if !filter.sender_id.is_empty() => Index::BySender,
        List::Albums(albums) if albums.only_flagged => Index::Flagged,
        _ if matches!(filter.media, MediaState::Pending | MediaState::Failed) => Index::ByMedia,
        List::Albums(albums) if albums.state != AlbumState::Unspecified => Index::ByState,
        _ if filter.media != MediaState::Unspecified => Index::ByMedia,
        _ if !filter.scope.account.is_empty() => Index::ByAccount,
        List::Messages { only_standalone: true } => Index::Standalone,
        List::Albums(_) | List::Messages { .. } => Index::ByTime,
    }
}

/// A list's `WHERE` clause, with every condition except those on time and on where the page begins.
pub(super) fn where_clause(workspace: &WorkspaceName, list: List<'_>, filter: &Filter) -> Sql {
    let chosen = choose_index(list, filter);
    let form = |index: Index, plain: &'static str, hidden: &'static str| if index == chosen { plain } else { hidden };

    let mut clause = match list {
        List::Children(album) => sql!("WHERE album_id = ?", album),
        // The indexes by chat of these two tables do not begin with the workspace.
        List::Jobs { .. } | List::Reviews { .. } if chosen == Index::ByChat => {
            sql!("WHERE workspace || '' = ?", workspace)
        }
        _ => sql!("WHERE workspace = ?", workspace),
    };

    let text_conditions = [
        (&filter.scope.conversation, form(Index::ByChat, "AND chat_key = ?", "AND chat_key + 0 = ?")),
        (&filter.sender_id, form(Index::BySender, "AND sender_key = ?", "AND sender_key + 0 = ?")),
        (&filter.scope.account, form(Index::ByAccount, "AND account_key = ?", "AND account_key + 0 = ?")),
        (&filter.scope.provider, "AND provider_key = ?"),
    ];
    for (text, condition) in text_conditions {
        if !text.is_empty() {
            clause.push(sql!(condition, text_key(text)));
        }
    }

    // A partial index serves only a query that repeats its condition, so these cannot take the bit as a parameter.
    let media_condition = match filter.media {
        MediaState::Unspecified => None,
        MediaState::Pending => Some(form(Index::ByMedia, "AND (media & 1) <> 0", "AND (media & 1) + 0 <> 0")),
        MediaState::Ready => Some(form(Index::ByMedia, "AND (media & 2) <> 0", "AND (media & 2) + 0 <> 0")),
        MediaState::Failed => Some(form(Index::ByMedia, "AND (media & 4) <> 0", "AND (media & 4) + 0 <> 0")),
        MediaState::Unavailable => Some(form(Index::ByMedia, "AND (media & 8) <> 0", "AND (media & 8) + 0 <> 0")),
    };
    if let Some(condition) = media_condition {
        clause.push(sql!(condition));
    }

    match list {
        // These two indexes by time are partial, on a condition that always holds, so that no other query uses them.
        List::Albums(_) | List::Messages { .. } if chosen == Index::ByTime => clause.push(sql!("AND media >= 0")),
        List::Albums(AlbumFilter { state, only_flagged }) => {
            if only_flagged {
                clause.push(sql!(form(Index::Flagged, "AND flagged = 1", "AND flagged + 0 = 1")));
            }
            if state != AlbumState::Unspecified {
                clause.push(sql!(form(Index::ByState, "AND state = ?", "AND state + 0 = ?"), i32::from(state)));
            }
        }
        List::Messages { only_standalone: true } => {
            clause.push(sql!(form(Index::Standalone, "AND album_id IS NULL", "AND length(album_id) IS NULL")));
        }
        List::Jobs { consumer, state } => {
            clause.push(sql!(form(Index::ByState, "AND consumer = ?", "AND consumer || '' = ?"), consumer));
            clause.push(sql!(form(Index::ByState, "AND state = ?", "AND state + 0 = ?"), state as i64));
        }
        List::Reviews { resolved } => {
            clause.push(sql!(form(Index::ByTime, "AND resolved = ?", "AND resolved + 0 = ?"), resolved));
        }
        List::Messages { only_standalone: false } | List::Children(_) | List::Conversations => {}
    }
    clause
}
