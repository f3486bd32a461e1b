//! Searching a workspace.

use std::{cmp::Reverse, collections::HashSet};

use albumd_platform::{db::Result, identity::Scope};

use super::albums::with_children;
use crate::{
    rules::{albums::AlbumWithChildren, messages::Message, search::Query, size::SizeBudget},
    store::{
        handle::Store,
        tables::{
            albums,
            conversations::{self, ListedConversation},
            filter::Filter,
            list_index::Selection,
            messages, names,
        },
    },
};

const MOST_OF_A_KIND: usize = 50;
/// Several rows of names can lead to one conversation.
const MOST_NAMES: usize = 4 * MOST_OF_A_KIND;

pub(crate) struct SearchResults {
    pub conversations: Vec<ListedConversation>,
    pub messages: Vec<Message>,
    pub albums: Vec<AlbumWithChildren>,
    pub has_more: bool,
}

impl Store {
    pub(crate) async fn search(&self, scope: &Scope, query: &Query) -> Result<SearchResults> {
        let (workspace, filter) = (self.workspace(), Filter::within(scope));
        let (selection, conn) = (Selection::new(workspace, &filter), &mut self.db.snapshot().await?);
        let mut budget = SizeBudget::response();

        let mut albums = albums::with_provider_id(conn, &selection, &query.id, MOST_OF_A_KIND).await?;
        let mut has_more = albums.len() == MOST_OF_A_KIND;
        albums.retain(|album| album.provider_id == query.id);
        if let Ok(id) = query.id.parse() {
            albums.extend(albums::get(conn, workspace, id).await?);
        }
        albums.retain(|album| scope.contains(&album.scope) && budget.admits(album.response_size()));
        albums.sort_unstable_by_key(|album| Reverse(album.arrival));

        let mut messages = messages::with_provider_id(conn, &selection, &query.id, MOST_OF_A_KIND, &mut budget).await?;
        has_more |= messages.len() == MOST_OF_A_KIND;
        messages.retain(|message| message.content.provider_message_id == query.id);
        if let Some(id) = query.id.parse().ok().filter(|_| messages.is_empty() && albums.is_empty()) {
            messages.extend(messages::get(conn, workspace, id).await?);
        }
        messages.retain(|message| scope.contains(&message.scope()));
        messages.sort_unstable_by_key(|message| Reverse(message.time_order()));

        let (mut ids, mut seen) = (names::search(conn, &selection, query, MOST_NAMES).await?, HashSet::new());
        has_more |= ids.len() == MOST_NAMES;
        ids.retain(|id| seen.insert(*id));
        has_more |= ids.len() > MOST_OF_A_KIND;
        ids.truncate(MOST_OF_A_KIND);
        let mut conversations = conversations::load(conn, workspace, &ids, &mut budget).await?;
        conversations.retain(|conversation| scope.contains(&conversation.latest_message.scope()));

        let albums = with_children(conn, workspace, albums).await?;
        Ok(SearchResults { conversations, messages, albums, has_more: has_more || budget.has_refused() })
    }
}
