//! Searching a workspace.

use std::{cmp::Reverse, collections::HashSet};

use albumd_platform::{
    db::{Conn, Result},
    names::WorkspaceName,
    people::{Person, ScopeFilter},
    wamid::lasting_form,
};

use super::{albums::with_children, people::add_people};
use crate::{
    rules::{albums::AlbumWithChildren, messages::Message, search::Query, size::SizeBudget},
    store::{
        handle::Store,
        tables::{
            albums,
            conversations::{self, ListedConversation},
            filter::Filter,
            list_query::Selection,
            messages, names, people,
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
    pub(crate) async fn search(&self, scope: &ScopeFilter, query: &Query) -> Result<SearchResults> {
        let (workspace, filter) = (self.workspace(), Filter::within(scope));
        let (selections, conn) = (Selection::all(workspace, &filter), &mut self.db.snapshot().await?);
        let mut budget = SizeBudget::response();

        let mut albums = albums::with_provider_id(conn, &selections, &query.id, MOST_OF_A_KIND).await?;
        let mut has_more = albums.len() == MOST_OF_A_KIND;
        albums.retain(|album| album.provider_id == query.id);
        if let Ok(id) = query.id.parse() {
            albums.extend(albums::get(conn, workspace, id).await?);
        }
        albums.retain(|album| scope.contains(&album.scope) && budget.admits(album.response_size()));
        albums.sort_unstable_by_key(|album| Reverse(album.time_order()));

        let lasting = lasting_form(&query.id);
        let mut messages = messages::with_provider_id(conn, &selections, &lasting, MOST_OF_A_KIND, &mut budget).await?;
        has_more |= messages.len() == MOST_OF_A_KIND;
        messages.retain(|message| lasting_form(&message.content.provider_message_id) == lasting);
        if let Some(id) = query.id.parse().ok().filter(|_| messages.is_empty() && albums.is_empty()) {
            messages.extend(messages::get(conn, workspace, id).await?);
        }
        messages.retain(|message| scope.contains(&message.scope()));
        messages.sort_unstable_by_key(|message| Reverse(message.time_order()));

        let (conversations, has_more_names) = find_conversations(conn, workspace, scope, query, &mut budget).await?;
        let albums = with_children(conn, workspace, albums).await?;
        let has_more = has_more || has_more_names || budget.has_refused();
        Ok(SearchResults { conversations, messages, albums, has_more })
    }
}

/// The best conversations, and whether there are more.
async fn find_conversations(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    scope: &ScopeFilter,
    query: &Query,
    budget: &mut SizeBudget,
) -> Result<(Vec<ListedConversation>, bool)> {
    // No message need have an address that a notice brought, so the names may lack it.
    let people = people::candidates(conn, workspace, vec![&query.id]).await?;
    let by_name = names::search(conn, workspace, scope, query, MOST_NAMES).await?;
    let chats = people.iter().flat_map(Person::scopes).filter(|chat| scope.contains(chat));
    let (has_more, mut seen) = (by_name.len() == MOST_NAMES, HashSet::new());
    let ids = Vec::from_iter(chats.map(|chat| chat.key(workspace)).chain(by_name).filter(|id| seen.insert(*id)));
    let has_more = has_more || ids.len() > MOST_OF_A_KIND;

    let mut found = conversations::load(conn, workspace, &ids[..ids.len().min(MOST_OF_A_KIND)], budget).await?;
    add_people(conn, workspace, &mut found).await?;
    for conversation in &mut found {
        if let Some(id) = conversation.later_part {
            let mut later = conversations::load(conn, workspace, &[id], budget).await?;
            add_people(conn, workspace, &mut later).await?;
            later.into_iter().for_each(|later| *conversation = later);
        }
    }
    let mut seen = HashSet::new();
    found.retain(|it| scope.contains(&it.latest_message.scope()) && seen.insert(it.scope.clone()));
    Ok((found, has_more))
}
