//! The command line.

use std::path::PathBuf;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    commands::{self, serve::Services},
    config::{Config, Part},
    failure::{EXIT_CODES, Exit},
};

const NOT_IN_A_FILE: &str = "this command needs a workspace of the configuration file, \
    but `albumd run` with no --workspace serves those from the API";

/// Turns the separate webhooks of a chat photo album into one album, decided once.
#[derive(Parser)]
#[command(version, after_help = EXIT_CODES, max_term_width = 120)]
pub(crate) struct Cli {
    /// The configuration file [default: ./albumd.toml]
    #[arg(long, short, global = true, value_name = "FILE", env = "ALBUMD_CONFIG", display_order = 100)]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
    /// The `--workspace` of whichever command has been given.
    #[arg(skip)]
    workspace: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a configuration file, and say what to do next
    Init(commands::init::Init),
    /// Run both services. With no configuration file, write one first
    Serve,
    /// Run the service that receives webhooks
    Intake,
    /// Run the service that decides albums and serves the API
    Albums,
    /// Watch an album being assembled. Needs no set-up
    Demo(commands::demo::Demo),
    /// Start your bot with the address and the token that it needs
    Run(commands::run::Run),
    /// Write to your bot as a customer, with no provider
    Chat(commands::chat::Chat),
    /// Sign saved payloads and post them to intake, as their provider would
    Send(commands::send::Send),
    /// Print a link that signs in to the console
    Console(commands::console::Console),
    /// Say whether a workspace is well, and what to do if it is not
    Status(commands::status::Status),
    /// List albums, messages or conversations
    List(commands::list::List),
    /// Find a customer by name or number, or a message or an album by its id
    Search(commands::search::Search),
    /// Show an album with its decisions, or a message
    Show(commands::show::Show),
    /// Print changes as they happen
    Watch(commands::watch::Watch),
    /// Save an album or a conversation, with its files, to a folder
    Export(commands::export::Export),
    /// List jobs, or requeue a dead one
    Jobs(commands::jobs::Jobs),
    /// Keep a conversation from the bot, while a person has the chat
    Pause(commands::pause::Pause),
    /// End a conversation's pause
    Resume(commands::pause::Conversation),
    /// List the review queue, or resolve an entry
    Review(commands::review::Review),
    /// Tell a message's story, from delivery to job
    Explain(commands::explain::Explain),
    /// Deal with deliveries that could not be applied
    Held(commands::held::Held),
    /// Deal with files that could not be downloaded
    Media(commands::media::Media),
    /// Manage a Telegram bot's webhook
    Telegram(commands::telegram::Telegram),
    /// List, show, put or delete workspaces, with an operator's token
    Workspace(commands::workspace::Workspace),
    /// Validate the configuration, and try the databases, the store and the relay
    Check,
    /// Erase a message, a conversation or a sender for good
    Erase(commands::erase::Erase),
    /// Copy a running SQLite installation to a new folder
    Backup(commands::backup::Backup),
    /// Tell the services of a restore that they cannot notice by themselves
    Resync(commands::resync::Resync),
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Cli {
    /// Reads the process's arguments, and exits if they are wrong.
    pub(crate) fn from_arguments() -> Self {
        let matches = Self::command().get_matches();
        let workspace = |(_, flags): (_, &ArgMatches)| flags.try_get_one::<String>("workspace").ok()?.cloned();
        let cli = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        Self { workspace: matches.subcommand().and_then(workspace), ..cli }
    }

    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let file = self.config.as_deref();
        let config = || Config::load_with_stored(file, self.workspace.as_deref());
        let config_of_files = || {
            let config = Config::load_for(file, Part::for_flag(self.workspace.as_deref()))?;
            match self.workspace.as_deref().map(|name| config.workspace(Some(name))) {
                Some(Err(_)) if config.albums.workspaces.is_empty() => Err(Exit::Usage.because(NOT_IN_A_FILE)),
                Some(Err(unknown)) => Err(Exit::Usage.because(format!("{unknown}; {NOT_IN_A_FILE}"))),
                _ => Ok(config),
            }
        };
        match self.command {
            Command::Init(command) => command.run(file),
            Command::Serve => commands::serve::run(file, Services::Both).await,
            Command::Intake => commands::serve::run(file, Services::Intake).await,
            Command::Albums => commands::serve::run(file, Services::Albums).await,
            Command::Demo(command) => command.run().await,
            Command::Run(command) => command.run(&config_of_files()?),
            Command::Chat(command) => command.run(&config_of_files()?).await,
            Command::Send(command) => command.run(&config().await?).await,
            Command::Console(command) => command.run(file).await,
            Command::Status(command) => command.run(file).await,
            Command::List(command) => command.run(file).await,
            Command::Search(command) => command.run(file).await,
            Command::Show(command) => command.run(file).await,
            Command::Watch(command) => command.run(file).await,
            Command::Export(command) => command.run(file).await,
            Command::Jobs(command) => command.run(file).await,
            Command::Pause(command) => command.run(file).await,
            Command::Resume(conversation) => conversation.resume(file).await,
            Command::Review(command) => command.run(file).await,
            Command::Explain(command) => command.run(&config().await?).await,
            Command::Held(command) => command.run(&config().await?).await,
            Command::Media(command) => command.run(&config().await?).await,
            Command::Telegram(command) => command.run(&config().await?).await,
            Command::Workspace(command) => command.run(file).await,
            Command::Check => commands::check::run(&config().await?).await,
            Command::Erase(command) => command.run(file).await,
            Command::Backup(command) => command.run(&Config::load_for(file, Part::Shared)?).await,
            Command::Resync(command) => command.run(&config().await?).await,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "albumd", &mut script);
                Ok(std::io::Write::write_all(&mut std::io::stdout(), &script)?)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Cli::command().debug_assert();
        assert!(Cli::try_parse_from(["albumd", "list", "--conversation", "-100123", "--json"]).is_ok());
    }
}
