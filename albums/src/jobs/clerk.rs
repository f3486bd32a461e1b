//! Noticing what no commit in this process announces: leases that lapse, delays that end, and other replicas' jobs.

use std::{sync::Arc, time::Duration};

use albumd_platform::{db::Sequencer, tasks::Worker};
use tokio::time::sleep;

use super::{Desk, Ledger, State};
use crate::{service::Workspace, store::jobs};

const POLL: Duration = Duration::from_millis(200);

pub(crate) struct Clerk {
    desk: Arc<Desk>,
    has_unblocked: bool,
}

impl Clerk {
    pub(crate) fn new(desk: Arc<Desk>) -> Self {
        Self { desk, has_unblocked: false }
    }
}

impl Worker for Clerk {
    async fn step(&mut self) -> anyhow::Result<()> {
        let workspace = &*self.desk.workspace;
        if !self.has_unblocked {
            self.has_unblocked = !unblock(workspace).await?;
        }
        let found =
            jobs::glance(&mut workspace.db.read().await?, &workspace.name, workspace.consumers.keys().collect())
                .await?;
        for (consumer, _, _) in found.iter().filter(|(_, any_ready, _)| *any_ready) {
            workspace.consumers[consumer].ready.notify_one();
        }
        if found.iter().any(|(_, _, any_due)| *any_due) {
            self.desk.tick().await?;
        } else {
            sleep(POLL).await;
        }
        Ok(())
    }
}

/// Frees some of the jobs that a consumer blocked while it was `ordered`, and returns whether there were any.
async fn unblock(workspace: &Workspace) -> anyhow::Result<bool> {
    let mut tx = workspace.db.write().await?;
    let mut ledger = Ledger::new(workspace, Sequencer::lock(&mut tx, &workspace.name).await?.now);
    let mut any = false;
    for (name, _) in workspace.consumers.iter().filter(|(_, consumer)| !consumer.settings.ordered) {
        for mut job in jobs::in_state(&mut tx, &workspace.name, name, State::Blocked, i64::MIN, 1000).await? {
            job.offer(ledger.now);
            ledger.put(job);
            any = true;
        }
    }
    let wake_ups = ledger.close(&mut tx).await?;
    tx.commit().await?;
    wake_ups.send();
    Ok(any)
}
