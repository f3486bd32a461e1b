//! `albumd jobs`.

use std::path::Path;

use albumd_proto::v1 as pb;
use clap::{Args, Subcommand, ValueEnum};

use super::{describe, paging::Limit};
use crate::{
    client::Remote,
    output::{self, Format, brief, words},
};

#[derive(Args)]
pub(crate) struct Jobs {
    #[command(subcommand)]
    action: Option<Action>,
    /// Only jobs in this state
    #[arg(long, global = true, ignore_case = true)]
    state: Option<State>,
    /// Only this consumer's jobs
    #[arg(long, global = true, value_name = "NAME")]
    consumer: Option<String>,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    remote: Remote,
}

#[derive(Subcommand)]
enum Action {
    /// List jobs, oldest first (the default)
    List,
    /// Offer dead jobs again
    Requeue {
        /// Each job's decision id
        #[arg(required = true, value_name = "DECISION")]
        decisions: Vec<String>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum State {
    Waiting = pb::JobState::Waiting as isize,
    Leased = pb::JobState::Leased as isize,
    Completed = pb::JobState::Completed as isize,
    Dead = pb::JobState::Dead as isize,
    InReview = pb::JobState::InReview as isize,
    Dismissed = pb::JobState::Dismissed as isize,
}

impl Jobs {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let (mut client, consumer) = (self.remote.connect(file).await?.queues, self.consumer.unwrap_or_default());
        if let Some(Action::Requeue { decisions }) = self.action {
            for decision_id in decisions {
                let request = pb::RequeueJobRequest { decision_id: decision_id.clone(), consumer: consumer.clone() };
                let job = client.requeue_job(request).await?.into_inner().job.unwrap_or_default();
                match self.format.json {
                    true => output::message(&job)?,
                    false => output::line(format_args!(
                        "The job of {} for {decision_id} is {}.",
                        job.consumer,
                        words(job.state())
                    ))?,
                }
            }
            return Ok(());
        }
        let jobs = self.limit.gather(async |page_size, page_token| {
            let state = self.state.map_or(0, |state| state as i32);
            let page = client
                .list_jobs(pb::ListJobsRequest { state, consumer: consumer.clone(), page_size, page_token })
                .await?
                .into_inner();
            Ok((page.jobs, page.next_page_token))
        });
        let row = |job: &pb::JobStatus| {
            let (decision, updated) = (job.decision.clone().unwrap_or_default(), describe::time(job.updated_at));
            let kind = words(decision.kind());
            [
                decision.id,
                kind,
                job.consumer.clone(),
                words(job.state()),
                job.attempts.to_string(),
                updated,
                brief(&job.last_error),
            ]
        };
        self.format.list(
            &jobs.await?,
            ["DECISION", "KIND", "CONSUMER", "STATE", "ATTEMPTS", "UPDATED", "LAST ERROR"],
            row,
            "No jobs.",
        )
    }
}
