//! Asking a provider for its deliveries, in place of a webhook.
//!
//! A confirmation tells the provider to forget everything up to it. So one is passed only in the poll that follows a
//! commit, and is never stored: a provider may start its numbers again, and an old confirmation would then discard new
//! deliveries. What a crash leaves unconfirmed comes again, and is recognised as a duplicate.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use albumd_platform::{db, span_in, tasks::Worker, telemetry::Trace};
use anyhow::{Context, ensure};
use bytes::Bytes;
use futures::future::try_join_all;
use tokio::time::sleep;

use crate::{
    context::SourceHandle,
    message::Incoming,
    providers::{Confirmation, PollError, PollFailure},
};

/// One poll, with time for its answer, fits inside one lease.
const LONG_POLL: Duration = Duration::from_secs(5);
const LEASE: Duration = Duration::from_secs(13);

/// How often a replica that does not poll asks whether it should take over.
const STANDBY: Duration = Duration::from_secs(1);

pub(crate) struct Poller {
    handle: Arc<SourceHandle>,
    confirm: Option<Confirmation>,
}

impl Worker for Poller {
    async fn step(&mut self) -> anyhow::Result<()> {
        let polled = self.poll().await;
        self.handle.state.set_receiving(matches!(polled, Ok(true)));
        match polled {
            Ok(true) => Ok(()),
            Ok(false) => {
                sleep(STANDBY).await;
                Ok(())
            }
            Err(PollError { cause, failure: PollFailure::Unauthorized, .. }) => {
                let SourceHandle { workspace, name, .. } = &*self.handle;
                workspace.store.note_refused_credentials(name).await?;
                let key = workspace.store.credential_key(name).unwrap_or_default();
                Err(cause.context(format!("the provider refuses the credentials in {key}")))
            }
            Err(PollError { cause, retry_after, failure }) => {
                if failure == PollFailure::Unreachable {
                    // Giving up the lease lets a replica take over that can still reach the provider.
                    self.lease_for(Duration::ZERO).await?;
                }
                sleep(retry_after.unwrap_or_default()).await;
                Err(cause)
            }
        }
    }
}

impl Poller {
    pub(crate) fn new(handle: Arc<SourceHandle>) -> Self {
        Self { handle, confirm: None }
    }

    /// Takes or renews the lease, and returns whether this replica has it.
    async fn lease_for(&self, length: Duration) -> db::Result<bool> {
        self.handle.workspace.store.lease_polling(&self.handle.name, self.handle.state.poller, length).await
    }

    /// Returns whether this replica is the one that polls.
    async fn poll(&mut self) -> Result<bool, PollError> {
        let confirm = self.confirm.take();
        if !self.lease_for(LEASE).await.map_err(anyhow::Error::from)? {
            return Ok(false);
        }
        let fetched = self.fetch(confirm).await;
        let SourceHandle { workspace, name, state, .. } = &*self.handle;
        let noted = match &fetched {
            Ok(()) if state.is_receiving() => Ok(()),
            // Refused credentials are a fault of their own.
            Ok(()) | Err(PollError { failure: PollFailure::Unauthorized, .. }) => {
                workspace.store.note_polls(name, None).await
            }
            Err(error) => workspace.store.note_polls(name, Some(error.failure.into())).await,
        };
        fetched?;
        noted.map_err(anyhow::Error::from)?;
        Ok(true)
    }

    async fn fetch(&mut self, confirm: Option<Confirmation>) -> Result<(), PollError> {
        let SourceHandle { source, state, .. } = &*self.handle;
        let polling = source.provider.polling().context("the source does not poll")?;
        // The first poll is short too, because this source's timers stand still until one has worked.
        let wait = if confirm.is_none() && state.is_receiving() { LONG_POLL } else { Duration::ZERO };
        if !wait.is_zero() {
            state.set_unfetched_since(None);
        }
        let page = polling.poll(confirm, wait).await?;
        state.note_authorized();
        if !page.is_full || state.unfetched_since().is_none() {
            state.set_unfetched_since(Some(Instant::now()));
        }
        Ok(self.commit(page.bodies, page.confirmation).await?)
    }

    /// Stores a page, and only then keeps its confirmation for the next poll.
    async fn commit(&mut self, bodies: Vec<Bytes>, confirmation: Option<Confirmation>) -> anyhow::Result<()> {
        let (handle, workspace) = (&self.handle, self.handle.workspace.name());
        let outcomes =
            try_join_all(bodies.iter().flat_map(|body| handle.source.read_whole(body)).map(|(body, parsed)| {
                let span = span_in!(Trace::default(), "poll", workspace = &**workspace, source = &*handle.name);
                handle.commit(Incoming {
                    trace: Trace::of(&span),
                    ..Incoming::new(workspace, &handle.name, body, parsed)
                })
            }))
            .await?;
        ensure!(
            outcomes.is_empty() || confirmation.is_some(),
            "the provider sent updates with no id to confirm them by"
        );
        self.confirm = confirmation;
        Ok(())
    }
}
