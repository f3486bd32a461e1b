//! Finding out whom the ids in a request mean, and showing each person's conversations as one.

use albumd_platform::{
    db::{Conn, Result},
    identity::Scope,
    names::WorkspaceName,
    people::{IdFilter, Person, ScopeFilter},
};

use crate::store::{
    handle::Store,
    tables::{
        conversations::{self, ListedConversation},
        people,
    },
};

impl Store {
    /// The filter for a scope, with all the addresses of whomever its conversation's id means.
    pub(crate) async fn scope_filter(&self, scope: &Scope) -> Result<ScopeFilter> {
        Ok(ScopeFilter::among(scope, self.people_for(&scope.conversation).await?))
    }

    /// As [`Self::scope_filter`], for a sender's id.
    pub(crate) async fn sender_filter(&self, id: &str, within: &Scope) -> Result<IdFilter> {
        Ok(IdFilter::among(id, within, self.people_for(id).await?))
    }

    async fn people_for(&self, id: &str) -> Result<Vec<Person>> {
        match id {
            "" => Ok(Vec::new()),
            id => people::candidates(&mut self.db.read().await?, self.workspace(), vec![id]).await,
        }
    }
}

/// Gives each conversation its person's addresses, and counts in whatever they had under another of those.
pub(super) async fn add_people(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    listed: &mut [ListedConversation],
) -> Result<()> {
    let mut people =
        people::candidates(conn, workspace, listed.iter().map(|it| &*it.scope.conversation).collect()).await?;
    people.retain(|person| person.addresses.len() > 1);
    let ids = people.iter().flat_map(Person::scopes).map(|scope| scope.key(workspace)).collect();
    let sizes = conversations::sizes(conn, ids).await?;
    for conversation in listed {
        let scope = &conversation.scope;
        let Some(person) = people.iter().find(|person| person.has(scope, &scope.conversation)) else { continue };
        let parts = Vec::from_iter(person.scopes().filter_map(|scope| sizes.get_key_value(&scope.key(workspace))));
        conversation.message_count = parts.iter().map(|(_, (_, messages))| messages).sum();
        conversation.later_part = parts
            .iter()
            .filter(|(_, (order, _))| *order > conversation.order)
            .max_by_key(|(_, (order, _))| *order)
            .map(|(id, _)| **id);
        conversation.scope.conversation.clone_from(&person.addresses[0]);
        conversation.other_ids = person.addresses[1..].into();
    }
    Ok(())
}
