//! Finding messages by the ids that their provider gave them, in any conversation.

use albumd_platform::{
    db::{Conn, Result, Rows},
    identity::{MessageId, digest},
    names::WorkspaceName,
    row, sql, wamid,
};

use crate::message::Message;

fn key(workspace: &WorkspaceName, id: &str) -> i64 {
    i64::from_be_bytes(digest(&[workspace.as_bytes(), id.as_bytes()]))
}

/// The `provider_id_key` and the `album_id_key` of a message.
pub(super) fn keys(workspace: &WorkspaceName, message: &Message) -> [Option<i64>; 2] {
    [
        Some(key(workspace, &wamid::lasting_form(&message.provider_id))),
        message.album.as_ref().map(|id| key(workspace, id)),
    ]
}

/// The messages to which a provider gave this id, or whose album has it. A few others may be among them.
pub(crate) async fn candidates(conn: &mut Conn, workspace: &WorkspaceName, id: &str) -> Result<Vec<MessageId>> {
    let query =
        "SELECT id FROM messages WHERE provider_id_key = ? UNION ALL SELECT id FROM messages WHERE album_id_key = ?";
    let rows = conn.all(sql!(query, key(workspace, &wamid::lasting_form(id)), key(workspace, id))).await?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}

/// Gives today's keys to rows of an earlier format, unless they have been erased meanwhile.
pub(crate) fn replace_keys<'a>(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    messages: impl Iterator<Item = (MessageId, &'a Message)>,
) {
    let rows = messages.map(|(id, message)| {
        let [id_key, album_key] = keys(workspace, message);
        row![id, id_key, album_key]
    });
    let update = "
        WITH new (id, id_key, album_key) AS (?)
        UPDATE messages SET provider_id_key = new.id_key, album_id_key = coalesce(new.album_key, album_id_key)
        FROM new WHERE messages.id = new.id AND record IS NOT NULL";
    tx.defer("messages", sql!(update, Rows::from_iter(rows)));
}
