//! The status of all workspaces, summed up for an operator.

use albumd_proto::v1::{self as pb, WorkspaceState};
use anyhow::ensure;
use futures::{StreamExt, stream};
use tonic::{Code, Status};

use super::one;
use crate::{
    client::{Client, in_workspace},
    commands::paging::Limit,
    output::{self, Format, count, line, note},
};

/// How many workspaces are read at once.
const PARALLEL_READS: usize = 16;

/// While intake is down each read waits seconds for it, so this many such reads in a row end the command.
const MOST_SILENT: usize = 2 * PARALLEL_READS;

pub(super) async fn print(mut client: Client, format: &Format) -> anyhow::Result<()> {
    let workspaces = list(&mut client).await?;
    if let [(name, WorkspaceState::FromFile)] = &workspaces[..] {
        return one::print(&read(&client, name).await?, format);
    }
    let progress = output::progress(workspaces.len() as u64, "{bar} {pos} of {len} workspaces")?;
    let reads = stream::iter(&workspaces).map(async |(name, _)| (name, read(&client, name).await));
    let (mut reads, mut summary, mut silent) = (reads.buffered(PARALLEL_READS), Summary::default(), 0);
    while let Some((name, status)) = reads.next().await {
        progress.inc(1);
        let status = match status {
            // It has been deleted since it was listed.
            Err(error) if error.code() == Code::NotFound => continue,
            Err(error) if error.code() == Code::FailedPrecondition => with_fault("not_served", error.message()),
            // One workspace's damaged row must not hide how the others are.
            Err(error) if error.code() == Code::Internal => {
                with_fault("status_failed", format!("Its status cannot be read: {}", error.message()))
            }
            status => status?,
        };
        if format.json {
            let mut json = albumd_proto::to_json(&status).map_err(anyhow::Error::from_boxed)?;
            json["workspace"] = name.as_str().into();
            progress.suspend(|| output::json(&json))?;
        }
        silent = if status.problems.iter().any(|problem| problem.kind == "intake_silent") { silent + 1 } else { 0 };
        summary.add(name, status);
        if silent == MOST_SILENT {
            progress.suspend(|| note("Intake does not answer, so no further workspace is read."));
            break;
        }
    }
    progress.finish_and_clear();
    if !format.json {
        summary.print()?;
    }
    ensure!(summary.with_faults == 0, "faults in {}", count(summary.with_faults, "workspace"));
    Ok(())
}

/// The workspaces that have settings.
async fn list(client: &mut Client) -> anyhow::Result<Vec<(String, WorkspaceState)>> {
    let page = async |page_size, page_token| {
        let page =
            client.admin.list_workspaces(pb::ListWorkspacesRequest { page_size, page_token }).await?.into_inner();
        let all = page.workspaces.iter().map(|workspace| (workspace.name.clone(), workspace.state()));
        let served = all.filter(|(_, state)| matches!(state, WorkspaceState::FromFile | WorkspaceState::FromApi));
        Ok((served.collect(), page.next_page_token))
    };
    Ok(Limit::ALL.gather(page).await?.items)
}

async fn read(client: &Client, workspace: &str) -> Result<pb::GetStatusResponse, Status> {
    Ok(client.status.clone().get_status(in_workspace(workspace, pb::GetStatusRequest {})?).await?.into_inner())
}

fn with_fault(kind: &str, summary: impl Into<String>) -> pb::GetStatusResponse {
    let problem = pb::Problem { kind: kind.into(), summary: summary.into(), is_fault: true, ..pb::Problem::default() };
    pb::GetStatusResponse { problems: vec![problem], ..pb::GetStatusResponse::default() }
}

#[derive(Default)]
struct Summary {
    workspaces: usize,
    with_faults: usize,
    waiting_jobs: i64,
    dead_jobs: i64,
    open_reviews: i64,
    /// Each workspace that has problems, with its faults first.
    in_trouble: Vec<(String, Vec<pb::Problem>)>,
}

impl Summary {
    fn add(
        &mut self,
        name: &str,
        pb::GetStatusResponse { mut problems, consumers, open_reviews, .. }: pb::GetStatusResponse,
    ) {
        self.workspaces += 1;
        self.with_faults += usize::from(problems.iter().any(|problem| problem.is_fault));
        self.waiting_jobs += consumers.iter().map(|consumer| consumer.waiting).sum::<i64>();
        self.dead_jobs += consumers.iter().map(|consumer| consumer.dead).sum::<i64>();
        self.open_reviews += open_reviews;
        if !problems.is_empty() {
            problems.sort_by_key(|problem| !problem.is_fault);
            self.in_trouble.push((name.into(), problems));
        }
    }

    fn print(&mut self) -> std::io::Result<()> {
        line(format_args!(
            "{}, with {}, {} and {}.",
            count(self.workspaces, "workspace"),
            count(self.waiting_jobs, "waiting job"),
            count(self.dead_jobs, "dead job"),
            count(self.open_reviews, "open review")
        ))?;
        if self.in_trouble.is_empty() {
            return line("All is well.");
        }
        // The faults come last, where a long list leaves them on the screen.
        self.in_trouble.sort_by_key(|(_, problems)| problems[0].is_fault);
        for (name, problems) in &self.in_trouble {
            let more = if problems.len() > 1 { format!(" (and {} more)", problems.len() - 1) } else { String::new() };
            line(format_args!("{} {name}: {}{more}", one::label(&problems[0]), problems[0].summary))?;
        }
        line("For what to do, run `albumd status -w NAME`.")
    }
}
