//! `albumd held`.

use std::sync::LazyLock;

use albumd_intake::admin::{self, Admin, Replayed};
use anyhow::ensure;
use clap::{Args, Subcommand};
use regex::Regex;
use serde_json::json;

use crate::{
    config::Config,
    flags::InWorkspace,
    output::{self, Format, count, when},
};

#[derive(Args)]
pub(crate) struct Held {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    workspace: InWorkspace,
}

#[derive(Subcommand)]
enum Action {
    /// List what is held, oldest first (the default)
    List,
    /// Show one with its body, in which links and credentials are masked
    Show {
        /// Its id
        id: String,
    },
    /// Apply them whatever their signed time, or offer them to the bot at forward_url again
    Replay(Which),
    /// Delete them for good. An update that the bot refuses is skipped, and its queue moves on
    Discard(Which),
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Which {
    /// Their ids
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Everything that is held, except updates that are still being offered to the bot
    #[arg(long)]
    all: bool,
}

impl Which {
    async fn ids(self, admin: &Admin) -> anyhow::Result<Vec<String>> {
        Ok(if self.all {
            admin.held().await?.into_iter().filter(|held| !held.is_retried).map(|held| held.id).collect()
        } else {
            self.ids
        })
    }
}

impl Held {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let (admin, json) = (self.workspace.open_stored(config).await?, self.format.json);
        match self.action.unwrap_or(Action::List) {
            Action::List if json => admin.held().await?.iter().try_for_each(|held| output::json(&as_json(held)))?,
            Action::List => {
                let row = |held: admin::Held| {
                    let until = held.until.map(when).unwrap_or_default();
                    [held.id, when(held.since), until, held.source.unwrap_or_default().to_string(), held.cause]
                };
                output::table(
                    ["ID", "SINCE", "KEPT UNTIL", "SOURCE", "CAUSE"],
                    admin.held().await?.into_iter().map(row),
                    "Nothing is held.",
                )?;
            }
            Action::Show { id } => show(admin.held_detail(&id).await?, json)?,
            Action::Replay(which) => {
                let mut still_held = 0usize;
                for id in which.ids(&admin).await? {
                    let outcome = match admin.replay(&id).await? {
                        Replayed::Applied => "applied".into(),
                        Replayed::Forwarding => "offered to the bot again".into(),
                        Replayed::StillHeld(cause) => {
                            still_held += 1;
                            format!("still held: {cause}")
                        }
                    };
                    report(json, &id, &outcome)?;
                }
                ensure!(
                    still_held == 0,
                    "{} could not be applied; `albumd held discard` deletes what is of no use",
                    count(still_held, "item")
                );
            }
            Action::Discard(which) => {
                for id in which.ids(&admin).await? {
                    admin.discard(&id).await?;
                    report(json, &id, "discarded")?;
                }
            }
        }
        Ok(())
    }
}

fn report(json: bool, id: &str, outcome: &str) -> std::io::Result<()> {
    if json {
        output::json(&json!({ "id": id, "outcome": outcome }))
    } else {
        output::line(format_args!("{id}  {outcome}"))
    }
}

fn as_json(held: &admin::Held) -> serde_json::Value {
    let (since, until) = (held.since.to_string(), held.until.map(|until| until.to_string()));
    json!({ "id": held.id, "since": since, "until": until, "source": held.source, "cause": held.cause })
}

fn show(detail: admin::HeldDetail, json: bool) -> std::io::Result<()> {
    let body = mask(&String::from_utf8_lossy(&detail.body));
    if json {
        let mut object = as_json(&detail.held);
        (object["items"], object["body"]) = (detail.items.into(), body.into());
        return output::json(&object);
    }
    output::line(format_args!("Held since {}: {}", when(detail.held.since), detail.held.cause))?;
    detail
        .items
        .iter()
        .zip(1..)
        .try_for_each(|(effect, number)| output::line(format_args!("  item {number}: {effect}")))?;
    output::line("")?;
    body.lines().try_for_each(output::line)
}

/// Hides links, which may be signed, in a body that may be JSON, a form or any other text.
fn mask(body: &str) -> String {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        let link = r#"((?i-u:https?)(?::\\?/\\?/|%3[Aa]%2[Ff]%2[Ff]))(?:[^"\\ \r\n]|\\[^"])+"#;
        Regex::new(link).expect("the pattern is valid")
    });
    LINK.replace_all(body, "${1}…").into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn links_are_masked() {
        let body = r#"{"url": "https:\/\/cdn.example\/a?sig=1\u0026k=2", "text": "hello"#;
        assert_eq!(super::mask(body), r#"{"url": "https:\/\/…", "text": "hello"#);
    }
}
