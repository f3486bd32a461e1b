//! Telling a workspace's providers where to deliver after a put, and recording for the status what did not work.

use std::time::Duration;

use albumd_platform::{db, names::SourceName};
use futures::future::try_join_all;
use tokio::time::{Instant, timeout_at};
use url::Url;

use crate::{
    context::{public_url_of, webhook_path},
    providers::{Source, Warning},
    store::Store,
};

/// The albums service waits a little longer.
const TIME_FOR_PROVIDERS: Duration = Duration::from_secs(22);

/// Returns the warnings, each with its source's key.
pub(super) async fn connect(store: &Store, public_url: Option<&Url>) -> db::Result<Vec<String>> {
    let sources = store.settings.sources.iter().map(|(name, source)| connect_source(store, name, source, public_url));
    Ok(try_join_all(sources).await?.concat())
}

async fn connect_source(
    store: &Store,
    name: &SourceName,
    source: &Source,
    public_url: Option<&Url>,
) -> db::Result<Vec<String>> {
    let (route, deadline) = (webhook_path(&store.workspace, name), Instant::now() + TIME_FOR_PROVIDERS);
    let directed = direct_webhook(source, &route, public_url).await;
    store.note_webhook(name, directed.is_ok()).await?;

    let warnings = timeout_at(deadline, source.provider.warnings(&route)).await;
    let warnings = warnings.unwrap_or_else(|_| vec![Warning::NoAnswer("its provider did not answer".into())]);
    match Warning::are_credentials_taken(&warnings) {
        Some(true) => store.note_taken_credentials(name).await?,
        Some(false) => store.note_refused_credentials(name).await?,
        None => {}
    }
    let warnings = match directed {
        Ok(()) => warnings,
        Err(error) => vec![Warning::Other(format!("its webhook was not set: {error}"))],
    };
    Ok(warnings.iter().map(|warning| format!("workspaces.{}.sources.{name}: {warning}", store.workspace)).collect())
}

/// Sets the webhook of a source that takes them, and removes that of one which has begun to poll.
async fn direct_webhook(source: &Source, route: &str, public_url: Option<&Url>) -> anyhow::Result<()> {
    let Some(control) = source.provider.webhook_control() else { return Ok(()) };
    if !source.has_route() {
        // Another program's webhook is not albumd's to remove. The warnings and the polls report one that stays.
        if control.status(route).await.is_ok_and(|status| status.is_ours) {
            let _reported_if_it_stays = control.delete().await;
        }
    } else if let Some(base) = public_url {
        control.set(public_url_of(base, route).parse()?, route).await?;
    }
    Ok(())
}
