//! `albumd chat`: a customer in the terminal.
//!
//! It plays the provider of the source `terminal`. albumd sends a reply through the source that its job came from, so
//! the bot's answers come here and nowhere else.

mod conversation;
mod input;
mod progress;
mod screen;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use albumd_platform::tasks::Tasks;
use anyhow::{Context, anyhow, ensure};
use clap::Args;
use conversation::Conversation;
use screen::Screen;
use tokio::{
    signal::unix::{SignalKind, signal},
    sync::mpsc,
    time::sleep,
};
use tonic::Status;

use super::{
    gateway::{Inbox, Outbox},
    poster::ToIntake,
    serve,
};
use crate::{
    client::Client,
    config::{Config, terminal},
    failure::{self, Exit},
    output::{Format, note},
};

/// No stream tells of jobs, so the chat asks about them while it waits for an answer.
const BETWEEN_CHECKS: Duration = Duration::from_millis(200);

/// A Linux terminal drops whatever is typed after this many bytes of a line.
const CUT_AT: usize = 4095;

#[derive(Args)]
pub(crate) struct Chat {
    /// With piped input, how long a line may wait for its answer
    #[arg(long, default_value = "1m", value_parser = humantime::parse_duration, value_name = "DURATION")]
    timeout: Duration,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    intake: ToIntake,
}

impl Chat {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let workspace = self.intake.workspace.of(config)?;
        let terminal = config.terminals.get(workspace).with_context(|| {
            format!(
                "workspaces.{workspace} has no source for a chat: copy `terminal` from a file that `albumd init` writes"
            )
        })?;
        let address = terminal.address()?;
        let client = Client::of(config, &self.intake.workspace).await.map_err(advise_to_serve)?;
        let (told_to_stop, tasks) = (serve::stop_signal()?, Tasks::default());
        let mut window_closed = signal(SignalKind::hangup())?;
        let inbox = Inbox::listen(address, terminal.secrets.clone(), &tasks)
            .context("end the other chat, or give the source `terminal` another port in its reply_url")?;
        let source = config.intake.workspaces[workspace].sources[terminal::SOURCE].clone();
        let outbox = Outbox { poster: self.intake.poster(config)?, name: terminal::SOURCE, source };

        let is_piped = !io::stdin().is_terminal();
        let mut conversation = Conversation::new(outbox, client, is_piped.then_some(self.timeout));
        let ended = tokio::select! {
            ended = self.talk(&mut conversation, inbox, is_piped) => ended,
            () = told_to_stop => if is_piped { Err(anyhow!("stopped before the end of the input")) } else { Ok(()) },
            _ = window_closed.recv() => Err(anyhow!("the terminal has closed")),
        };
        conversation.end().await;
        tasks.shut_down().await.and(ended)
    }

    /// A person writes whenever they like. Piped lines go one at a time, and the first that fails ends the chat.
    async fn talk(&self, conversation: &mut Conversation, mut inbox: Inbox, is_piped: bool) -> anyhow::Result<()> {
        let (mut screen, mut lines) = (Screen::new(&conversation.id, self.format.json), lines_of_input());
        if !is_piped {
            note(format_args!("You are the customer {}. Write to your bot, and end with Ctrl-D.", conversation.id));
            note("To send photos, type their paths or drag them in. Those on one line make an album.");
        }
        loop {
            tokio::select! {
                biased;
                event = inbox.next() => screen.show(event)?,
                line = lines.recv(), if !(is_piped && conversation.is_waiting()) => {
                    let Some(line) = line else { return Ok(()) };
                    match say(line, conversation, &mut screen, is_piped).await {
                        Err(error) if !is_piped => note(format_args!("(Not sent: {})", failure::causes(&error))),
                        said => said?,
                    }
                }
                () = sleep(BETWEEN_CHECKS), if conversation.is_waiting() => conversation.check().await?,
            }
        }
    }
}

async fn say(
    line: io::Result<String>,
    conversation: &mut Conversation,
    screen: &mut Screen,
    is_piped: bool,
) -> anyhow::Result<()> {
    let line = line.context("cannot read the input")?;
    ensure!(is_piped || line.len() < CUT_AT, "the terminal has cut the line short; name many photos as FOLDER/*");
    let Some(said) = input::read(&line)? else { return Ok(()) };
    conversation.send(&said).await?;
    Ok(screen.show_own(&said, is_piped)?)
}

/// A read cannot be cancelled, so it has a thread of its own, which does not hold up the exit.
fn lines_of_input() -> mpsc::Receiver<io::Result<String>> {
    let (sender, lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        for line in io::stdin().lines() {
            let has_broken = line.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::InvalidData);
            if sender.blocking_send(line).is_err() || has_broken {
                break;
            }
        }
    });
    lines
}

fn advise_to_serve(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<Status>().filter(|status| status.code() == tonic::Code::Unavailable) {
        Some(status) => Exit::Unreachable.because(format!("{}; start `albumd serve` first", status.message())),
        None => error,
    }
}
