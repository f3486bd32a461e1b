//! `albumd telegram`.

use std::collections::BTreeMap;

use albumd_intake::WebhookStatus;
use albumd_intake::admin::Webhook;
use anyhow::bail;
use clap::{Args, Subcommand};
use serde_json::json;
use url::Url;

use crate::{
    config::{Config, choose},
    flags::InWorkspace,
    output::{self, Format, when},
};

#[derive(Args)]
pub(crate) struct Telegram {
    #[command(subcommand)]
    action: Action,
    /// The source, if the workspace has several bots
    #[arg(long, short, global = true, value_name = "NAME")]
    source: Option<String>,
    #[command(flatten)]
    workspace: InWorkspace,
}

#[derive(Subcommand)]
enum Action {
    /// Have Telegram deliver to intake. This replaces the bot's webhook
    SetWebhook {
        /// Intake's public address. If it has no path, the source's own is added
        url: Url,
    },
    /// Remove the bot's webhook, so that polling can work
    DeleteWebhook,
    /// Show the webhook, Telegram's backlog and its last error, and warn if the webhook is not albumd's
    Status(Format),
}

impl Telegram {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let workspace = self.workspace.of(config)?;
        let sources = &config.intake.workspaces[workspace].sources;
        let webhooks = sources.iter().filter_map(|(name, source)| Some((name, Webhook::of(workspace, name, source)?)));
        let webhooks = BTreeMap::from_iter(webhooks);
        if let Some(source) = config.unfilled.first().filter(|_| webhooks.is_empty()) {
            bail!("{source}");
        }
        let webhook = &webhooks[choose("source", webhooks.keys().copied().collect(), self.source.as_deref())?];
        match self.action {
            Action::SetWebhook { url } => {
                output::line(format_args!("Telegram now delivers to {}.", webhook.set(url).await?))?;
            }
            Action::DeleteWebhook => {
                webhook.delete().await?;
                output::line("The bot has no webhook now. Telegram keeps its waiting updates.")?;
            }
            Action::Status(format) => {
                let WebhookStatus { url, backlog, last_error_at, last_error, warnings, .. } = webhook.status().await?;
                if format.json {
                    warnings.iter().for_each(|warning| output::note(format_args!("Warning: {warning}")));
                    let at = last_error_at.map(|time| time.to_string());
                    return Ok(output::json(
                        &json!({ "url": url, "pendingUpdates": backlog, "lastError": last_error, "lastErrorAt": at }),
                    )?);
                }
                let error =
                    last_error.map(|error| format!("{error} ({})", last_error_at.map(when).unwrap_or_default()));
                output::line(format_args!("Webhook     {}", if url.is_empty() { "none" } else { &url }))?;
                output::line(format_args!("Backlog     {}", output::count(backlog, "update")))?;
                output::line(format_args!("Last error  {}", error.as_deref().unwrap_or("none")))?;
                warnings.iter().try_for_each(|warning| output::line(format_args!("Warning     {warning}")))?;
            }
        }
        Ok(())
    }
}
