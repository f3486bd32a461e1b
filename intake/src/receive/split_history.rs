//! Looking ahead in a long history, whose parts are committed one by one.

use std::time::Duration;

use albumd_platform::time::Time;
use anyhow::Context;
use bytes::Bytes;
use tokio::time::timeout;

use crate::{
    context::SourceHandle,
    message::{LastOutbound, Sent},
};

/// Records the recent outbound messages of every part, so that no message passes for missed whose answer is further on.
pub(super) async fn record_outbound(
    handle: &SourceHandle,
    parts: &[Bytes],
    time_limit: Duration,
) -> anyhow::Result<()> {
    let (store, mut last_outbound) = (&handle.workspace.store, LastOutbound::default());
    for part in parts.iter().skip(1) {
        let (body, parsed) = handle.source.read(part.clone());
        let incoming = timeout(time_limit, store.incoming(&handle.name, &handle.source, body, parsed));
        let incoming = incoming.await.context("the database did not answer in time")??;
        let facts = incoming.parsed.facts();
        facts
            .filter_map(|fact| Sent::outbound(&store.workspace, fact, Time::now()))
            .for_each(|it| last_outbound.note(it));
        tokio::task::yield_now().await;
    }
    if last_outbound.iter().next().is_some() {
        timeout(time_limit, store.record_outbound(&last_outbound))
            .await
            .context("the database did not answer in time")??;
    }
    Ok(())
}
