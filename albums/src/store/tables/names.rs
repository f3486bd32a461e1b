//! The names by which a search finds conversations. A row counts the messages that give it, and goes with the last.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Result, Rows, Sql, one_of},
    identity::{ConversationKey, digest},
    names::WorkspaceName,
    people::ScopeFilter,
    row, sql,
};

use super::{filter::WantedKeys, keys::Keys};
use crate::rules::search::{Names, NamesUse, Query};

fn row_id(conversation: ConversationKey, hash: [u8; 8]) -> Vec<u8> {
    [&conversation.0[..], &hash].concat()
}

fn id_of(workspace: &WorkspaceName, Names { scope, title, others }: &Names) -> Vec<u8> {
    row_id(scope.key(workspace), digest(&Vec::from_iter(others.iter().chain([title]).map(String::as_bytes))))
}

pub(crate) fn add_uses(tx: &mut Conn, workspace: &WorkspaceName, uses: &HashMap<Names, NamesUse>) {
    let (keys, mut rows) = (Keys::of(workspace), Rows::default());
    for (names, NamesUse { added_messages, latest }) in uses.iter().filter(|(_, used)| used.added_messages != 0) {
        let Names { scope, title, .. } = names;
        let (id, [provider, account, chat]) = (id_of(workspace, names), keys.of_scope(scope));
        let title = (!title.is_empty()).then(|| title.clone().into_bytes());
        rows.push(row![id, workspace, provider, account, chat, *latest, *added_messages, names.words(), title]);
    }
    let upsert = "
        INSERT INTO names AS n (id, workspace, provider_key, account_key, chat_key, sort_time, messages, words, title) ?
        ON CONFLICT (id) DO UPDATE SET messages = n.messages + excluded.messages,
            sort_time = CASE WHEN excluded.sort_time > n.sort_time THEN excluded.sort_time ELSE n.sort_time END";
    tx.defer("names", sql!(upsert, rows));
}

/// Deletes the names that have lost their last message by these uses.
pub(crate) async fn delete_unused(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    uses: &HashMap<Names, NamesUse>,
) -> Result<()> {
    let lessened = uses.iter().filter(|(_, used)| used.added_messages < 0);
    let may_be_unused = one_of("id", lessened.map(|(names, _)| id_of(workspace, names)));
    tx.execute(sql!("DELETE FROM names WHERE ? AND messages <= 0", may_be_unused)).await.map(drop)
}

/// The latest title of each of these conversations that has one.
pub(crate) async fn titles(
    conn: &mut Conn,
    conversations: impl Iterator<Item = ConversationKey>,
) -> Result<HashMap<ConversationKey, String>> {
    let ranges = Rows::from_iter(conversations.map(|id| row![id, row_id(id, [0xff; 8])]));
    let query = "
        WITH wanted (low, high) AS (?)
        SELECT low, (
            SELECT title FROM names WHERE id BETWEEN low AND high AND title IS NOT NULL ORDER BY sort_time DESC LIMIT 1
        ) FROM wanted";
    let rows = conn.all::<(_, Option<Vec<u8>>)>(sql!(query, ranges)).await?.into_iter();
    Ok(rows.filter_map(|(id, title)| Some((id, String::from_utf8(title?).ok()?))).collect())
}

/// The conversation of each of the best rows that match, best first. One may come several times.
///
/// It reads all of the workspace's rows, which are short and few beside its messages. An index that finds any part of
/// a word would instead have every new conversation change dozens of pages.
pub(crate) async fn search(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    scope: &ScopeFilter,
    Query { words, whole, .. }: &Query,
    limit: usize,
) -> Result<Vec<ConversationKey>> {
    let mut found = Vec::new();
    for keys in WantedKeys::within(workspace, scope).into_iter().filter(|_| !words.is_empty()) {
        let select = sql!("SELECT substr(id, 1, 16) FROM names WHERE workspace = ? AND", workspace);
        let mut query = Sql::join([select, keys.in_scope()]);
        for spellings in words {
            query.push(sql!("AND (1 = 0"));
            spellings.iter().for_each(|word| query.push(sql!("OR words LIKE ?", format!("%{word}%"))));
            query.push(sql!(")"));
        }
        query.push(sql!(
            "ORDER BY words LIKE ? DESC, sort_time DESC LIMIT ?",
            format!("% {whole} %"),
            limit - found.len()
        ));
        found.extend(conn.all(query).await?.into_iter().map(|(id,): (ConversationKey,)| id));
    }
    Ok(found)
}
