//! `albumd review`.

use std::path::Path;

use albumd_proto::v1::{self as pb, ReviewAction, ReviewCause};
use anyhow::ensure;
use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;

use super::{describe, paging::Limit};
use crate::{
    client::{Queues, Remote},
    flags::{InScope, Since},
    output::{self, Format, brief, count, words},
};

#[derive(Args)]
pub(crate) struct Review {
    #[command(subcommand)]
    action: Option<Action>,
    /// Only reviews with this cause
    #[arg(long, global = true, ignore_case = true)]
    cause: Option<Cause>,
    /// Only reviews that hold a job of this consumer
    #[arg(long, global = true, value_name = "NAME")]
    held_for: Option<String>,
    #[command(flatten)]
    scope: InScope,
    #[command(flatten)]
    since: Since,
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
        /// Who gets the job, if the review holds none and the workspace has several consumers
        #[arg(long, value_name = "NAME")]
        consumer: Option<String>,
    },
}

#[derive(Args)]
struct Resolve {
    /// Each review's id
    #[arg(required_unless_present = "all", value_name = "ID")]
    ids: Vec<String>,
    /// Every open review that the other flags match
    #[arg(long, conflicts_with = "ids")]
    all: bool,
    /// Why, for the record
    #[arg(long, default_value = "", hide_default_value = true)]
    note: String,
}

/// The aliases are the API's spellings, and those of the list.
#[derive(Clone, Copy, ValueEnum)]
enum Cause {
    #[value(aliases = ["late_items", "late items"])]
    LateItems = ReviewCause::LateItems as isize,
    #[value(aliases = ["flagged_album", "flagged album"])]
    FlaggedAlbum = ReviewCause::FlaggedAlbum as isize,
    #[value(aliases = ["worker_vanished", "worker vanished"])]
    WorkerVanished = ReviewCause::WorkerVanished as isize,
    Restored = ReviewCause::Restored as isize,
    #[value(aliases = ["send_unconfirmed", "send unconfirmed"])]
    SendUnconfirmed = ReviewCause::SendUnconfirmed as isize,
    TooManyReplies = ReviewCause::TooManyReplies as isize,
}

impl Review {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let client = &mut self.remote.connect(file).await?.queues;
        let (action, Resolve { ids, all, note }, consumer) = match &self.action {
            None => return self.list(client, false).await,
            Some(Action::List { resolved }) => return self.list(client, *resolved).await,
            Some(Action::Dismiss(resolve)) => (ReviewAction::Dismiss, resolve, String::new()),
            Some(Action::Release { resolve, consumer }) => {
                (ReviewAction::Release, resolve, consumer.clone().unwrap_or_default())
            }
        };
        let (action, note) = (action.into(), note.clone());
        if *all {
            self.limit.refuse_with_all()?;
            let filter = Some(self.filter());
            return self
                .resolve_all(client, pb::ResolveReviewsRequest { filter, action, note, consumer, ..Default::default() })
                .await;
        }
        for id in ids {
            let request =
                pb::ResolveReviewRequest { id: id.clone(), action, note: note.clone(), consumer: consumer.clone() };
            let review = client.resolve_review(request).await?.into_inner().review.unwrap_or_default();
            match self.format.json {
                true => output::message(&review)?,
                false => output::line(format_args!("Review {} is {}.", review.id, outcome(&review)))?,
            }
        }
        Ok(())
    }

    fn filter(&self) -> pb::ReviewFilter {
        pb::ReviewFilter {
            scope: Some(self.scope.scope().into()),
            cause: self.cause.map_or(0, |cause| cause as i32),
            consumer: self.held_for.clone().unwrap_or_default(),
            time: self.since.range(),
            ids: Vec::new(),
        }
    }

    async fn list(&self, client: &mut Queues, resolved: bool) -> anyhow::Result<()> {
        let filter = Some(self.filter());
        let reviews = self.limit.gather(async |page_size, page_token| {
            let request = pb::FindReviewsRequest {
                filter: filter.clone(),
                resolved,
                page_size,
                page_token,
                ..Default::default()
            };
            let page = client.find_reviews(request).await?.into_inner();
            Ok((page.reviews, page.next_page_token))
        });
        let header = ["REVIEW", "OPENED", "CAUSE", "ALBUM OR MESSAGE", "CONSUMER", "OUTCOME"];
        self.format.list(&reviews.await?, header, row, "Nothing to review.")
    }

    async fn resolve_all(&self, client: &mut Queues, mut request: pb::ResolveReviewsRequest) -> anyhow::Result<()> {
        let (mut resolved, mut skipped) = (0, 0);
        loop {
            let page = client.resolve_reviews(request.clone()).await?.into_inner();
            resolved += page.resolved;
            skipped += page.skipped.len();
            page.skipped.iter().for_each(|review| output::note(format_args!("{}: {}", review.id, review.cause)));
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
        let did = if request.action() == ReviewAction::Release { "Released" } else { "Dismissed" };
        match self.format.json {
            true => output::json(&json!({ "resolved": resolved, "skipped": skipped }))?,
            false => output::line(format_args!("{did} {}.", count(resolved, "review")))?,
        }
        ensure!(skipped == 0, "{} stayed open, for the reasons above", count(skipped, "review"));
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
    let subject = match review.rest_of_turn.len() {
        0 => subject,
        more => format!("{subject} and {more} more"),
    };
    [
        review.id.clone(),
        describe::time(review.created_at),
        words(review.cause()),
        subject,
        review.consumer.clone(),
        outcome(review),
    ]
}
