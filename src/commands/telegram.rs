//! `albumd telegram`.

use std::collections::BTreeMap;

use albumd_intake::operator::Bot;
use albumd_platform::time::Time;
use clap::{Args, Subcommand};
use serde_json::json;
use url::Url;

use crate::{
    cli::InWorkspace,
    config::{Config, choose},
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
        let bots = sources.iter().filter_map(|(name, source)| Some((name.as_str(), Bot::of(workspace, name, source)?)));
        let bots = BTreeMap::from_iter(bots);
        let bot = &bots[choose("source", bots.keys().copied().collect(), self.source.as_deref())?];
        match self.action {
            Action::SetWebhook { url } => {
                output::line(format_args!("Telegram now delivers to {}.", bot.set_webhook(url).await?))?;
            }
            Action::DeleteWebhook => {
                bot.delete_webhook().await?;
                output::line("The bot has no webhook now. Telegram keeps its waiting updates.")?;
            }
            Action::Status(format) => {
                let status = bot.status().await?;
                let (url, failed_at) = (status.url, status.last_error_date.map(Time::from_seconds));
                if format.json {
                    status.warnings.iter().for_each(|warning| output::note(format_args!("Warning: {warning}")));
                    let (pending, error, at) =
                        (status.pending_update_count, status.last_error_message, failed_at.map(|it| it.to_string()));
                    return Ok(output::json(
                        &json!({ "url": url, "pendingUpdates": pending, "lastError": error, "lastErrorAt": at }),
                    )?);
                }
                let error = status
                    .last_error_message
                    .map(|error| format!("{error} ({})", failed_at.map(when).unwrap_or_default()));
                output::line(format_args!("Webhook     {}", if url.is_empty() { "none" } else { &url }))?;
                output::line(format_args!("Backlog     {}", output::count(status.pending_update_count, "update")))?;
                output::line(format_args!("Last error  {}", error.as_deref().unwrap_or("none")))?;
                status.warnings.iter().try_for_each(|warning| output::line(format_args!("Warning     {warning}")))?;
            }
        }
        Ok(())
    }
}
