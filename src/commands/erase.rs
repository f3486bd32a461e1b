//! `albumd erase`.

use std::{path::Path, time::Duration};

use albumd_intake::admin::{Admin, Erased, Subject};
use albumd_platform::identity::{MessageId, Scope};
use albumd_proto::v1::{self as pb, erase_request};
use anyhow::{bail, ensure};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::{
    client::Remote,
    config::Config,
    failure::{self, Exit},
    flags::InScope,
    output::{self, Format, count},
};

const RELAY_TIME_LIMIT: Duration = Duration::from_secs(3);
/// How long it waits for readers of SQLite.
const SCRUB_TIME_LIMIT: Duration = Duration::from_secs(5);

const NOTHING_MATCHES: &str = "nothing that is stored matches; `albumd list messages` shows what is";

// ALBUMD_URL is often set for other commands, and must not decide where an erasure happens.
#[derive(Args)]
#[command(mut_arg("url", |url| url.env(None).help("Erase through the albums service at this address")))]
pub(crate) struct Erase {
    #[command(subcommand)]
    what: What,
    /// Only count what would go
    #[arg(long, global = true)]
    dry_run: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

#[derive(Subcommand)]
enum What {
    /// One message
    Message {
        /// albumd's id of it
        id: MessageId,
    },
    /// Everything in one conversation, named as `albumd list conversations` does
    Conversation {
        /// Such as whatsapp or telegram-bot
        provider: String,
        /// The account's id
        account: String,
        /// The conversation's id
        #[arg(allow_negative_numbers = true)]
        conversation: String,
    },
    /// Everything that one sender sent
    Sender {
        /// The provider's id of the sender
        #[arg(allow_negative_numbers = true)]
        id: String,
        #[command(flatten)]
        scope: InScope,
    },
}

impl Erase {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let subject = match self.what {
            What::Message { id } => Subject::Message(id),
            What::Conversation { provider, account, conversation } => {
                Subject::Conversation(Scope { provider, account, conversation })
            }
            What::Sender { id, scope } => Subject::Sender(id, scope.scope()),
        };
        if self.remote.url.is_some() {
            return erase_by_call(&self.remote, file, subject, self.dry_run, &self.format).await;
        }
        let workspace = &self.remote.workspace;
        let config = &Config::load_with_stored(file, workspace.name.as_deref()).await?;
        let admin = workspace.open_stored(config).await?;
        let erased = admin.erase(&subject, self.dry_run).await?;
        let is_relayed = self.dry_run || admin.await_relay(RELAY_TIME_LIMIT).await?;
        let unscrubbed = if self.dry_run { None } else { scrub(&admin, config).await? };

        let Erased { messages, deliveries, redacted_messages, redacted_deliveries, .. } = erased;
        let found_any = messages + deliveries + redacted_messages + redacted_deliveries > 0;
        match self.format.json {
            true if found_any || !erased.unjudged.is_empty() => {
                output::json(&as_json(&erased, self.dry_run, is_relayed))?
            }
            true => {}
            false => {
                let summary = found_any.then(|| summary(&erased, self.dry_run, is_relayed));
                let unjudged = erased.unjudged.iter().map(|id| {
                    format!("Not judged: the held payload {id} may be someone else's. See `albumd held show`.")
                });
                let remains = what_stays(&erased, workspace.name.as_deref())?;
                summary.into_iter().chain(remains).chain(unjudged).try_for_each(output::line)?;
            }
        }
        if let Some(key) = unscrubbed {
            bail!(
                "the erasure is unfinished: another program has a read open on {key}, so the erased bytes are still in \
                 its files. The running service clears them once that read ends, and so does this command"
            );
        }
        match found_any {
            true => Ok(()),
            false => Err(failure::not_found_in(Some(admin.workspace()), NOTHING_MATCHES)),
        }
    }
}

async fn erase_by_call(
    remote: &Remote,
    file: Option<&Path>,
    subject: Subject,
    dry_run: bool,
    format: &Format,
) -> anyhow::Result<()> {
    let subject = Some(match subject {
        Subject::Message(id) => erase_request::Subject::MessageId(id.to_string()),
        Subject::Conversation(scope) => erase_request::Subject::Conversation(scope.into()),
        Subject::Sender(id, scope) if scope == Scope::default() => erase_request::Subject::SenderId(id),
        Subject::Sender(..) => {
            return Err(Exit::Usage.because("with --url, a sender takes no --provider, --account or --conversation"));
        }
    });
    let mut client = remote.connect(file).await?;
    let pb::EraseResponse { messages, unfinished } =
        client.admin_without_time_limit.erase(pb::EraseRequest { subject, dry_run }).await?.into_inner();
    if messages == 0 && unfinished.is_empty() {
        return Err(client.not_found(NOTHING_MATCHES));
    }
    if format.json {
        let mut object = json!({ "dryRun": dry_run, "messages": messages });
        if !unfinished.is_empty() {
            object["unfinished"] = json!(unfinished);
        }
        output::json(&object)?;
    } else {
        output::line(format_args!(
            "{} {}.",
            if dry_run { "Would erase" } else { "Erased" },
            count(messages, "message")
        ))?;
        unfinished.iter().try_for_each(output::line)?;
    }
    ensure!(dry_run || unfinished.is_empty(), "the erasure is unfinished; running the command again is safe");
    Ok(())
}

/// Clears the erased bytes out of both databases' files. Returns the key of one where that did not work in time.
async fn scrub(intake: &Admin, config: &Config) -> anyhow::Result<Option<&'static str>> {
    let of_albums = albumd_albums::admin::scrub(&config.albums, SCRUB_TIME_LIMIT);
    Ok(match tokio::try_join!(intake.scrub(SCRUB_TIME_LIMIT), of_albums)? {
        (false, _) => Some("intake.database"),
        (_, Some(false)) => Some("albums.database"),
        _ => None,
    })
}

fn summary(erased: &Erased, dry_run: bool, is_relayed: bool) -> String {
    let payloads = |number| count(number, "raw payload");
    let (erase, remove) = if dry_run { ("Would erase", "Would remove") } else { ("Erased", "Removed") };
    let (messages, files) = (count(erased.messages, "message"), count(erased.files, "file"));
    let mut text = format!("{erase} {messages}, {files} and {}.", payloads(erased.deliveries));
    if erased.redacted_messages + erased.redacted_deliveries > 0 {
        let others = count(erased.redacted_messages, "other message");
        text += &format!(" {remove} quotes and names from {others} and {}.", payloads(erased.redacted_deliveries));
    }
    if !is_relayed {
        text += " The albums service drops its copies as soon as intake relays this.";
    }
    text
}

/// The lines about messages that have the sender's address and stay.
fn what_stays(erased: &Erased, workspace: Option<&str>) -> anyhow::Result<Vec<String>> {
    let mut lines = Vec::new();
    // The sender's other addresses are forgotten by now, so only these exact ids still find the conversations.
    for (Scope { provider, account, conversation }, replies) in &erased.replies {
        let words = ["albumd", "erase", "conversation", provider, account, conversation];
        let words = words.into_iter().chain(workspace.into_iter().flat_map(|name| ["-w", name]));
        let (replies, command) = (count(*replies, "message"), shlex::Quoter::new().allow_nul(true).join(words)?);
        lines.push(format!("A conversation with them keeps {replies} of yours. To remove it: {command}"));
    }
    let other_owner = |id| format!("The messages of {id} stay: that is another person who has had the same number.");
    lines.extend(erased.other_owners.iter().map(other_owner));
    Ok(lines)
}

/// The members that most erasures have nothing to say in are left out when they are empty.
fn as_json(erased: &Erased, dry_run: bool, is_relayed: bool) -> serde_json::Value {
    let Erased { messages, files, deliveries, redacted_messages, redacted_deliveries, unjudged, .. } = erased;
    let mut object = json!({ "dryRun": dry_run, "messages": messages, "files": files, "rawPayloads": deliveries });
    if redacted_messages + redacted_deliveries > 0 {
        object["redacted"] = json!({ "messages": redacted_messages, "rawPayloads": redacted_deliveries });
    }
    if !unjudged.is_empty() {
        object["unjudged"] = unjudged.iter().map(ToString::to_string).collect();
    }
    if !is_relayed {
        object["awaitsRelay"] = true.into();
    }
    object
}
