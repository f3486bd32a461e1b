//! `albumd review`.

use std::path::Path;

use albumd_proto::v1 as pb;
use clap::{Args, Subcommand};

use super::{describe, paging::Limit};
use crate::{
    client::Remote,
    output::{self, Format, brief, words},
};

#[derive(Args)]
pub(crate) struct Review {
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
    /// List the queue, oldest first (the default)
    List {
        /// List closed reviews in place of open ones
        #[arg(long)]
        resolved: bool,
    },
    /// Close reviews with nothing more to do
    Dismiss(Resolve),
    /// Close reviews and offer their decisions as jobs
    Release {
        #[command(flatten)]
        resolve: Resolve,
        /// Who gets the job, if the workspace has several consumers
        #[arg(long, value_name = "NAME")]
        consumer: Option<String>,
    },
}

#[derive(Args)]
struct Resolve {
    /// Each review's id
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    /// Why, for the record
    #[arg(long, default_value = "", hide_default_value = true)]
    note: String,
}

impl Review {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let mut client = self.remote.connect(file).await?.queues;
        let (action, Resolve { ids, note }, consumer) = match self.action.unwrap_or(Action::List { resolved: false }) {
            Action::Dismiss(resolve) => (pb::ReviewAction::Dismiss, resolve, String::new()),
            Action::Release { resolve, consumer } => (pb::ReviewAction::Release, resolve, consumer.unwrap_or_default()),
            Action::List { resolved } => {
                let reviews = self.limit.gather(async |page_size, page_token| {
                    let page = client
                        .list_reviews(pb::ListReviewsRequest { resolved, page_size, page_token })
                        .await?
                        .into_inner();
                    Ok((page.reviews, page.next_page_token))
                });
                let header = ["REVIEW", "OPENED", "CAUSE", "ALBUM OR MESSAGE", "CONSUMER", "OUTCOME"];
                return self.format.list(&reviews.await?, header, row, "Nothing to review.");
            }
        };
        for id in ids {
            let request =
                pb::ResolveReviewRequest { id, action: action.into(), note: note.clone(), consumer: consumer.clone() };
            let review = client.resolve_review(request).await?.into_inner().review.unwrap_or_default();
            match self.format.json {
                true => output::message(&review)?,
                false => output::line(format_args!("Review {} is {}.", review.id, outcome(&review)))?,
            }
        }
        Ok(())
    }
}

fn outcome(review: &pb::Review) -> String {
    let Some(resolution) = &review.resolution else { return "open".into() };
    let what = if resolution.consumer.is_empty() {
        "dismissed".into()
    } else {
        format!("released to {}", resolution.consumer)
    };
    if resolution.note.is_empty() { what } else { format!("{what}: {}", brief(&resolution.note)) }
}

fn row(review: &pb::Review) -> [String; 6] {
    let message = review.decision.iter().flat_map(|decision| &decision.message_ids);
    let subject = [&review.album_id].into_iter().chain(message).find(|id| !id.is_empty()).cloned().unwrap_or_default();
    [
        review.id.clone(),
        describe::time(review.created_at),
        words(review.cause()),
        subject,
        review.consumer.clone(),
        outcome(review),
    ]
}
