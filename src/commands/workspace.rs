//! `albumd workspace`.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use albumd_proto::v1 as pb;
use anyhow::Context;
use clap::{Args, Subcommand};
use serde_json::Value;

use super::paging::Limit;
use crate::{
    client::{self, Remote},
    config,
    failure::Exit,
    output::{self, Format},
};

#[derive(Args)]
#[command(mut_arg("workspace", |flag| flag.hide(true)))]
pub(crate) struct Workspace {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

#[derive(Subcommand)]
enum Action {
    /// List every workspace that has settings or data. This is the default
    List,
    /// Print a workspace's settings as `put` takes them, with a placeholder for each secret
    Show {
        /// The workspace
        name: String,
    },
    /// Create a workspace, or replace all of its settings
    Put {
        /// The workspace
        name: String,
        /// The keys of [workspaces.NAME], as TOML or JSON. Use - for standard input
        file: PathBuf,
    },
    /// Remove a workspace for good, with all of its messages and files
    Delete {
        /// The workspace
        name: String,
    },
}

impl Workspace {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let admin = &mut self.remote.connect_as_operator(file).await?.admin;
        match self.action.unwrap_or(Action::List) {
            Action::List => {
                let page = async |page_size, page_token| {
                    let page = admin.list_workspaces(pb::ListWorkspacesRequest { page_size, page_token }).await?;
                    let pb::ListWorkspacesResponse { workspaces, next_page_token } = page.into_inner();
                    Ok((workspaces, next_page_token))
                };
                let row = |workspace: &pb::Workspace| [workspace.name.clone(), output::words(workspace.state())];
                self.format.list(&self.limit.gather(page).await?, ["NAME", "STATE"], row, "No workspaces.")
            }
            Action::Show { name } => {
                let found = admin.get_workspace(pb::GetWorkspaceRequest { name }).await?.into_inner().workspace;
                let workspace = found.unwrap_or_default();
                if self.format.json { output::message(&workspace) } else { show(&workspace) }
            }
            Action::Put { name, file } => {
                let settings =
                    settings_in(&file, name.trim()).map_err(|error| Exit::Usage.because(format!("{error:#}")))?;
                let request = pb::PutWorkspaceRequest { name, settings: Some(settings) };
                let put = admin.put_workspace(request).await?.into_inner();
                if self.format.json {
                    return output::message(&put);
                }
                let workspace = put.workspace.unwrap_or_default();
                output::line(format_args!("{} runs by these settings.", workspace.name))?;
                let warnings = put.warnings.iter().map(|warning| format!("WARNING {warning}"));
                Ok(webhooks(&workspace).into_iter().chain(warnings).try_for_each(output::line)?)
            }
            Action::Delete { name } => {
                // The call succeeds for any name, and so would hide a typing mistake.
                admin.get_workspace(pb::GetWorkspaceRequest { name: name.clone() }).await?;
                admin.delete_workspace(pb::DeleteWorkspaceRequest { name: name.clone() }).await?;
                output::note(format_args!("Deleting {}. It leaves the list once nothing is left.", name.trim()));
                Ok(())
            }
        }
    }
}

fn webhooks(workspace: &pb::Workspace) -> Vec<String> {
    let sorted = std::collections::BTreeMap::from_iter(&workspace.webhook_urls);
    sorted.iter().map(|(source, url)| format!("The webhook of {source} is {url}")).collect()
}

fn show(workspace: &pb::Workspace) -> anyhow::Result<()> {
    let state = format!("{}: {}", workspace.name, output::words(workspace.state()));
    [vec![state], webhooks(workspace)].concat().iter().try_for_each(|line| output::line(format_args!("# {line}")))?;
    let text = toml::to_string(&albumd_proto::settings_to_json(workspace.settings.clone().unwrap_or_default()))?;
    Ok(text.lines().try_for_each(output::line)?)
}

fn settings_in(file: &Path, name: &str) -> anyhow::Result<prost_types::Struct> {
    let mut bytes = Vec::new();
    match file == "-" {
        true => drop(std::io::stdin().read_to_end(&mut bytes)?),
        false => bytes = client::read(file)?,
    }
    let text = config::decode(file, &bytes)?;
    // A command that failed earlier in a pipe gives no input, which would take away every source and secret.
    anyhow::ensure!(!text.trim().is_empty(), "{file:?} is empty; for a workspace with no settings, give {{}}");
    let settings: Value = match text.trim_start().starts_with('{') {
        true => text.parse().with_context(|| format!("{file:?} is not valid JSON"))?,
        false => serde_json::to_value(config::parse_toml(&text).with_context(|| format!("{file:?}"))?)?,
    };
    // A file that a configuration has included, or the output of `show --json`, has them further down.
    let nested = settings["workspaces"].get(name).or(settings.get("settings"));
    albumd_proto::settings_from_json(nested.unwrap_or(&settings).clone()).map_err(anyhow::Error::from_boxed)
}
