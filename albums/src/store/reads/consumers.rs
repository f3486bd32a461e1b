//! Reading how each consumer is getting on with its jobs.

use std::{cmp::Reverse, collections::BTreeMap};

use albumd_platform::{
    db::{Conn, Result},
    names::{ConsumerName, WorkspaceName},
    people::ScopeFilter,
    position::Position,
};
use strum::VariantArray;

use crate::{
    rules::{
        jobs::{Turn, TurnState},
        status::{ConsumerFigures, paused_customer, recent_turns},
    },
    store::{
        handle::Store,
        tables::{last_claims, turns},
    },
};

/// How many of a consumer's oldest turns in each state stand for all of them.
const TURNS_LOOKED_AT: usize = 32;

const PAUSED_CUSTOMERS_LISTED: usize = 10;
const RECENT_TURNS: usize = 100;

impl Store {
    /// Of each consumer that is configured or has jobs that are not closed, by name.
    pub(crate) async fn consumer_figures(&self) -> Result<Vec<ConsumerFigures>> {
        let (workspace, any, conn) = (self.workspace(), ScopeFilter::default(), &mut self.db.snapshot().await?);
        let rules = self.rules();
        let configured = &rules.consumers;
        let mut all = BTreeMap::from_iter(configured.keys().map(|name| (name.clone(), ConsumerFigures::default())));
        for &state in TurnState::VARIANTS.iter().filter(|state| !state.is_closed()) {
            for name in turns::consumers_with(conn, workspace, state).await? {
                let query = turns::list_queries(workspace, &any, &name, state, Position::MIN, 1).remove(0);
                let first = turns::select(conn, query).await?;
                let Some(first) = first.first() else { continue };
                let count = turns::count_jobs_within(conn, workspace, &any, &name, state).await?;
                all.entry(name).or_default().count(first, count);
            }
        }
        let last_claims = last_claims::all(conn, workspace).await?;
        for (name, ConsumerFigures { status, unanswered }) in &mut all {
            status.name = name.to_string();
            status.removed = !configured.contains_key(name);
            status.last_claim_at = last_claims.get(name).copied().map(Into::into);
            if status.paused > 0 {
                let oldest = turns::oldest_paused(conn, workspace, name, PAUSED_CUSTOMERS_LISTED).await?;
                status.longest_paused = oldest.into_iter().map(paused_customer).collect();
            }
            let mut closed = turns::latest(conn, workspace, name, TurnState::Completed, RECENT_TURNS).await?;
            closed.extend(turns::latest(conn, workspace, name, TurnState::Dismissed, RECENT_TURNS).await?);
            closed.sort_by_key(|turn| Reverse(turn.arrival()));
            closed.truncate(RECENT_TURNS);
            status.recent_turns = Some(recent_turns(&closed));
            *unanswered = unanswered_turns(conn, workspace, name).await?;
        }
        Ok(all.into_values().collect())
    }
}

/// A consumer's oldest unfinished turns, and the oldest of those that have failed for good since one was last completed.
///
/// An earlier failure is work for a person, and does not show that the consumer is broken now.
pub(super) async fn unanswered_turns(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    consumer: &ConsumerName,
) -> Result<Vec<Turn>> {
    let last_completed = turns::latest_arrival(conn, workspace, consumer, TurnState::Completed).await?;
    let mut found = Vec::new();
    for &state in TurnState::VARIANTS.iter().filter(|state| !state.is_closed()) {
        let after = last_completed.filter(|_| !state.is_unfinished()).unwrap_or(Position::MIN);
        found.extend(turns::in_state(conn, workspace, consumer, state, after, TURNS_LOOKED_AT).await?);
    }
    Ok(found)
}
