//! The `albumd` binary: the command line, the configuration file, and the wiring of the two services.

mod cli;
mod client;
mod commands;
mod config;
mod failure;
mod flags;
mod output;

use std::process::ExitCode;

fn main() -> ExitCode {
    let cli = cli::Cli::from_arguments();
    let outcome = tokio::runtime::Runtime::new().map_err(Into::into).and_then(|runtime| {
        let outcome = runtime.block_on(cli.run());
        // A name look-up that hangs must not hold up the exit.
        runtime.shutdown_background();
        outcome
    });
    outcome.map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}
