//! Starting and ending pauses, and keeping the waiting turns in step with them.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    time::Duration,
};

use albumd_platform::{
    db::{Conn, Result},
    identity::Scope,
    names::{ConsumerName, WorkspaceName},
    people::ScopeFilter,
};

use super::locked::LockedTx;
use crate::{
    error::Error,
    rules::{
        jobs::{TurnState, operator},
        messages::{StaffMessage, TimeOrder},
        projection::ConversationActivity,
    },
    store::{
        handle::Store,
        tables::{
            conversations, messages,
            pauses::{self, Pause, SetBy},
            turns,
        },
    },
};

impl Store {
    /// Pauses a conversation for `length` from now, under each address of its person. An empty name means every consumer.
    ///
    /// A pause that `is_its_own` spares the replies that the consumer has given already.
    pub(crate) async fn pause(
        &self,
        scope: &ScopeFilter,
        consumer: &str,
        length: Duration,
        is_its_own: bool,
    ) -> Result<(), Error> {
        let (mut tx, workspace) = (LockedTx::begin(self).await?, self.workspace());
        let rules = tx.rules.clone();
        let all = &rules.of(workspace).consumers;
        let consumers: Vec<&ConsumerName> = match consumer {
            "" => all.keys().collect(),
            name => vec![operator::choose_consumer(all, name)?],
        };
        let scopes = Vec::from_iter(scope.scopes());
        if is_its_own {
            let (conversations, own) =
                (Vec::from_iter(scopes.iter().map(|scope| (workspace, scope))), [consumers[0].clone()]);
            for mut turn in
                turns::in_conversations(&mut tx.conn, &conversations, &[TurnState::Sending], own.into()).await?
            {
                turn.reply.iter_mut().for_each(|reply| reply.own_pause = Some(tx.now + length));
                tx.writes.put(turn);
            }
        }
        let by = if is_its_own && !length.is_zero() { SetBy::Program } else { SetBy::Order };
        pause_for(&mut tx, workspace, &scopes, &consumers, length, by).await?;
        Ok(tx.commit().await?)
    }
}

/// Has the pause of these conversations end `length` from now.
pub(super) async fn pause_for(
    tx: &mut LockedTx<'_>,
    workspace: &WorkspaceName,
    scopes: &[Scope],
    consumers: &[&ConsumerName],
    length: Duration,
    by: SetBy,
) -> Result<()> {
    let (conversations, ends_at) =
        (BTreeSet::from_iter(scopes.iter().map(|scope| scope.key(workspace))), tx.now + length);
    let pauses = conversations.into_iter().flat_map(|conversation| {
        consumers.iter().map(move |consumer| Pause { workspace, conversation, consumer, ends_at, in_doubt_at: None })
    });
    pauses::set(&mut tx.conn, by, pauses);
    tx.needs_mark = true;
    let conversations = Vec::from_iter(scopes.iter().map(|scope| (workspace, scope)));
    follow_in(tx, &conversations, consumers.iter().copied().cloned().collect()).await
}

/// Notes new messages from staff, and starts the pauses that they call for. The messages must have been written.
pub(super) async fn after_staff_messages(
    tx: &mut LockedTx<'_>,
    activities: Vec<(&WorkspaceName, &ConversationActivity)>,
) -> Result<()> {
    let all = activities.into_iter().flat_map(|(workspace, activity)| {
        activity.staff_messages.iter().map(move |message| (workspace, &activity.scope, message))
    });
    let (mut places, mut by_conversation) = (HashMap::new(), BTreeMap::<_, Vec<_>>::new());
    for (workspace, scope, message) in Vec::from_iter(all) {
        let Some(message) = unless_automatic(&mut tx.conn, workspace, scope, message.clone()).await? else { continue };
        let conversation = scope.key(workspace);
        let place: &mut TimeOrder = places.entry((conversation, conversation.thread(&message.thread_id))).or_default();
        *place = message.place.max(*place);
        by_conversation.entry((workspace, scope)).or_default().push(message);
    }
    if places.is_empty() {
        return Ok(());
    }
    conversations::add_staff_messages(&mut tx.conn, places);
    let (rules, mut pauses) = (tx.rules.clone(), Vec::new());
    for (&(workspace, scope), messages) in &by_conversation {
        // A pause counts from the message's receipt, so that a backlog or a resync starts none that is long over.
        let Some(start) = messages.iter().filter_map(|message| message.heard_at).max() else { continue };
        // One message that is beyond doubt is enough, and `None` is the least.
        let in_doubt_at = messages.iter().map(|message| message.in_doubt_at).min().flatten();
        let conversation = scope.key(workspace);
        pauses.extend(rules.of(workspace).consumers.iter().filter_map(|(consumer, policy)| {
            let ends_at = start.min(tx.now) + policy.pause_after_staff?;
            Some(Pause { workspace, conversation, consumer, ends_at, in_doubt_at })
        }));
    }
    pauses::set(&mut tx.conn, SetBy::StaffMessage, pauses.into_iter().filter(|pause| pause.ends_at > tx.now));

    // The other consumers keep their jobs, so their backlog is not read.
    let conversations = Vec::from_iter(by_conversation.into_keys());
    let keys = conversations.iter().map(|(workspace, scope)| scope.key(workspace));
    let mut affected = pauses::consumers_paused_in(&mut tx.conn, keys, tx.now).await?;
    let consumers = conversations.iter().flat_map(|(workspace, _)| &rules.of(workspace).consumers);
    affected.extend(consumers.filter(|(_, policy)| policy.pause_after_staff.is_some()).map(|(name, _)| name.clone()));
    follow_in(tx, &conversations, affected).await
}

async fn unless_automatic(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    scope: &Scope,
    message: StaffMessage,
) -> Result<Option<StaffMessage>> {
    let Some(span) = message.time_to_look_at() else { return Ok(Some(message)) };
    let earliest = messages::earliest_in(conn, workspace, scope, &message.thread_id, span).await?;
    Ok(message.unless_automatic(&earliest))
}

async fn follow_in(
    tx: &mut LockedTx<'_>,
    conversations: &[(&WorkspaceName, &Scope)],
    consumers: BTreeSet<ConsumerName>,
) -> Result<()> {
    tx.save_turns();
    for turn in turns::in_conversations(&mut tx.conn, conversations, &TurnState::WAITING, consumers).await? {
        tx.check_for_pause(turn);
    }
    tx.follow_staff().await
}
