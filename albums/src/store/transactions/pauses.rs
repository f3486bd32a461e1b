//! Starting and ending pauses, and keeping the waiting turns in step with them.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    db::Result,
    identity::Scope,
    names::{ConsumerName, WorkspaceName},
    people::ScopeFilter,
};

use super::locked::LockedTx;
use crate::{
    error::Error,
    rules::{
        jobs::{TurnState, operator},
        projection::ConversationActivity,
    },
    store::{
        handle::Store,
        tables::{
            pauses::{self, Pause},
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
        pause_for(&mut tx, workspace, &scopes, &consumers, length).await?;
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
) -> Result<()> {
    let (conversations, ends_at) =
        (BTreeSet::from_iter(scopes.iter().map(|scope| scope.key(workspace))), tx.now + length);
    let pauses = conversations.into_iter().flat_map(|conversation| {
        consumers.iter().map(move |consumer| Pause { workspace, conversation, consumer, ends_at })
    });
    pauses::replace(&mut tx.conn, pauses);
    tx.needs_mark = true;
    let conversations = Vec::from_iter(scopes.iter().map(|scope| (workspace, scope)));
    follow_in(tx, &conversations, consumers.iter().copied().cloned().collect()).await
}

/// Starts the pauses that new messages from staff call for. The messages' places must have been written.
pub(super) async fn after_staff_messages(
    tx: &mut LockedTx<'_>,
    mut activities: Vec<(&WorkspaceName, &ConversationActivity)>,
) -> Result<()> {
    activities.retain(|(_, activity)| !activity.staff_messages.is_empty());
    if activities.is_empty() {
        return Ok(());
    }
    let (rules, mut pauses) = (tx.rules.clone(), Vec::new());
    for &(workspace, activity) in &activities {
        // A pause counts from the message's receipt, so that a backlog or a resync starts none that is long over.
        let Some(start) = activity.staff_heard_at.map(|time| time.min(tx.now)) else { continue };
        let conversation = activity.scope.key(workspace);
        pauses.extend(rules.of(workspace).consumers.iter().filter_map(|(consumer, policy)| {
            Some(Pause { workspace, conversation, consumer, ends_at: start + policy.pause_after_staff? })
        }));
    }
    pauses::extend(&mut tx.conn, pauses.into_iter().filter(|pause| pause.ends_at > tx.now));

    // The other consumers keep their jobs, so their backlog is not read.
    let conversations = Vec::from_iter(activities.iter().map(|(workspace, activity)| (*workspace, &activity.scope)));
    let keys = conversations.iter().map(|(workspace, scope)| scope.key(workspace));
    let mut affected = pauses::consumers_paused_in(&mut tx.conn, keys, tx.now).await?;
    let consumers = conversations.iter().flat_map(|(workspace, _)| &rules.of(workspace).consumers);
    affected.extend(consumers.filter(|(_, policy)| policy.pause_after_staff.is_some()).map(|(name, _)| name.clone()));
    follow_in(tx, &conversations, affected).await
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
