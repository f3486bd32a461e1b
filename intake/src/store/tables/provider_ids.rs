//! Finding messages by the ids that their provider gave them, in any conversation.

use albumd_platform::{
    db::{Conn, IdIndex, Result, Rows, Sql},
    identity::MessageId,
    names::WorkspaceName,
    sql, wamid,
};

use crate::message::Message;

pub(in crate::store) static MESSAGE_IDS: IdIndex = IdIndex::new("messages", "provider_id_key");
pub(in crate::store) static ALBUM_IDS: IdIndex = IdIndex::new("messages", "album_id_key");

/// The `provider_id_key` and the `album_id_key` of a message.
pub(super) fn keys(workspace: &WorkspaceName, message: &Message, is_new: bool) -> [Option<i64>; 2] {
    let of_album = message.album.as_ref().map(|id| ALBUM_IDS.key(workspace, id, is_new));
    [Some(MESSAGE_IDS.key(workspace, &wamid::lasting_form(&message.provider_id), is_new)), of_album]
}

/// The messages to which a provider gave this id, or whose album has it. A few others may be among them.
pub(crate) async fn candidates(conn: &mut Conn, workspace: &WorkspaceName, id: &str) -> Result<Vec<MessageId>> {
    let (mut found, lasting) = (Vec::new(), wamid::lasting_form(id));
    // Earlier formats made the key from the whole id.
    for (index, id) in [(&MESSAGE_IDS, &*lasting), (&MESSAGE_IDS, id), (&ALBUM_IDS, id)] {
        let keys = index.possible_keys(conn, workspace, id).await?;
        found.extend(conn.all(with_keys(index, workspace, keys)).await?.into_iter().map(|(id,): (MessageId,)| id));
    }
    Ok(found)
}

pub(in crate::store) fn with_keys(index: &IdIndex, workspace: &WorkspaceName, keys: Rows) -> Sql {
    Sql::join([sql!("SELECT id FROM messages WHERE workspace || '' = ? AND", workspace), index.has_one_of(keys)])
}
