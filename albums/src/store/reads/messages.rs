//! Reading messages, and the conversations that they make up.

use albumd_platform::{
    db,
    identity::{AlbumId, MessageId},
    people::ScopeFilter,
};
use serde::{Deserialize, Serialize};

use super::{
    albums::visible_album,
    page::{Page, PageRequest, WithCursor},
    people::add_people,
};
use crate::{
    error::Error,
    rules::{
        messages::{DisplayOrder, Message, TimeOrder},
        size::SizeBudget,
    },
    store::{
        handle::Store,
        tables::{
            children,
            conversations::{self, ListedConversation},
            filter::Filter,
            list_query::Selection,
            messages,
        },
    },
};

/// Which messages a list has, and so how it is ordered.
#[derive(Clone, Copy)]
pub(crate) enum MessageList {
    /// The latest first.
    All,
    /// The latest first.
    Standalone,
    /// In display order.
    ChildrenOf(AlbumId),
}

/// A message's place in any [`MessageList`].
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MessagePlace {
    time_order: TimeOrder,
    display_order: DisplayOrder,
}

type MessagePageKey = WithCursor<MessagePlace>;
type ConversationPageKey = WithCursor<TimeOrder>;

impl Store {
    pub(crate) async fn message(&self, visible: &ScopeFilter, id: MessageId) -> db::Result<Option<Message>> {
        let message = messages::get(&mut self.db.read().await?, self.workspace(), id).await?;
        Ok(message.filter(|message| visible.contains(&message.scope())))
    }

    pub(crate) async fn list_messages(
        &self,
        visible: &ScopeFilter,
        list: MessageList,
        filter: &Filter,
        request: PageRequest<MessagePageKey>,
    ) -> Result<WithCursor<Page<Message, MessagePageKey>>, Error> {
        let workspace = self.workspace();
        let conn = &mut self.db.snapshot().await?;
        let cursor = request.cursor(conn, workspace).await?;
        let limit = request.rows_to_read();
        let selections = Selection::all(workspace, filter);
        let mut budget = SizeBudget::response();
        let rows = match list {
            MessageList::All | MessageList::Standalone => {
                let last = request.last_key().map(|last| last.time_order);
                messages::list(conn, &selections, matches!(list, MessageList::Standalone), last, limit, &mut budget)
                    .await?
            }
            MessageList::ChildrenOf(album) => {
                let album = visible_album(conn, workspace, visible, album).await?.ok_or(Error::NotFound("album"))?;
                let last = request.last_key().map(|last| last.display_order);
                children::list(conn, &selections, &album, last, limit, &mut budget).await?
            }
        };

        let mut page = request.cut(rows, &budget, |last| {
            let place = MessagePlace { time_order: last.time_order(), display_order: DisplayOrder::of(&last.content) };
            WithCursor { cursor, value: place }
        });
        page.items.retain(|message| {
            filter.matches(&message.scope(), &message.content.sender_id)
                && filter.thread_id.as_ref().is_none_or(|id| *id == message.content.thread_id)
        });
        Ok(WithCursor { cursor, value: page })
    }

    /// A page of the conversations inside `scope`, the most recently active first.
    pub(crate) async fn list_conversations(
        &self,
        scope: &ScopeFilter,
        request: PageRequest<ConversationPageKey>,
    ) -> db::Result<WithCursor<Page<ListedConversation, ConversationPageKey>>> {
        let workspace = self.workspace();
        let conn = &mut self.db.snapshot().await?;
        let cursor = request.cursor(conn, workspace).await?;

        let mut budget = SizeBudget::response();
        let limit = request.rows_to_read();
        let rows = conversations::list(conn, workspace, scope, request.last_key(), limit, &mut budget).await?;
        let mut page = request.cut(rows, &budget, |last| WithCursor { cursor, value: last.order });
        add_people(conn, workspace, &mut page.items).await?;
        page.items.retain(|conversation| {
            conversation.later_part.is_none() && scope.contains(&conversation.latest_message.scope())
        });
        Ok(WithCursor { cursor, value: page })
    }
}

#[cfg(test)]
mod tests {
    use albumd_platform::{position::Position, time::Time};

    use super::*;
    use crate::rules::feed::{Cursor, Epoch};

    #[test]
    fn a_page_key_keeps_the_bytes_of_released_page_tokens() {
        let time_order = TimeOrder { sort_time: Time(3), arrival: Position(4) };
        let place = MessagePlace { time_order, display_order: DisplayOrder(vec![5, 200]) };
        let key: MessagePageKey =
            WithCursor { cursor: Cursor { epoch: Epoch(1), position: Position(2) }, value: place };
        let released = ((1, 2), ((3, 4), vec![5u8, 200]));
        assert_eq!(rmp_serde::to_vec(&key).unwrap(), rmp_serde::to_vec(&released).unwrap());
    }
}
