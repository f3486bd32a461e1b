//! `albumd erase`.

use albumd_intake::operator::{Erased, Subject};
use albumd_platform::identity::{MessageId, Scope};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::{
    cli::{InScope, InWorkspace},
    config::Config,
    failure::Exit,
    output::{self, Format, count},
};

#[derive(Args)]
pub(crate) struct Erase {
    #[command(subcommand)]
    what: What,
    /// Only count what would go
    #[arg(long, global = true)]
    dry_run: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    workspace: InWorkspace,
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
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let subject = match self.what {
            What::Message { id } => Subject::Message(id),
            What::Conversation { provider, account, conversation } => {
                Subject::Conversation(Scope { provider, account, conversation })
            }
            What::Sender { id, scope } => Subject::Sender(id, scope.scope()),
        };
        let Erased { messages, files, deliveries } =
            self.workspace.operator(config).await?.erase(&subject, self.dry_run).await?;
        if messages + deliveries == 0 {
            return Err(Exit::NotFound.because("nothing that is stored matches; `albumd list messages` shows what is"));
        }
        if self.format.json {
            return Ok(output::json(
                &json!({ "dryRun": self.dry_run, "messages": messages, "files": files, "rawPayloads": deliveries }),
            )?);
        }
        let what = format!(
            "{}, {} and {}",
            count(messages, "message"),
            count(files, "file"),
            count(deliveries, "raw payload")
        );
        Ok(output::line(match (self.dry_run, messages) {
            (true, _) => format!("Would erase {what}."),
            (false, 0) => format!("Erased {what}."),
            (false, _) => format!("Erased {what}. Albums drops its copies as soon as intake relays this."),
        })?)
    }
}
