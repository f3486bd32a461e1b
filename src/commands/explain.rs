//! `albumd explain`: one story from two databases.

use albumd_albums::admin as albums;
use albumd_intake::admin as intake;
use albumd_platform::time::Time;
use albumd_proto::v1 as pb;
use clap::Args;
use serde_json::json;

use super::describe;
use crate::{
    config::Config,
    failure,
    flags::InWorkspace,
    output::{self, Format, count, when, words},
};

#[derive(Args)]
pub(crate) struct Explain {
    /// albumd's or the provider's id, of a message or of an album, or the id of a decision or a delivery
    #[arg(allow_negative_numbers = true)]
    id: String,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    workspace: InWorkspace,
}

/// A stage, a time if it has one, and what happened.
struct Step(&'static str, Option<Time>, String);

impl Explain {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let admin = self.workspace.open_intake(config).await?;
        if let Ok(id) = self.id.parse()
            && let Some(story) = admin.explain_delivery(id).await?
        {
            let messages =
                story.messages.iter().map(|id| Step("message", None, format!("{id}; explain that for the rest")));
            let steps = Vec::from_iter(story.events.iter().flat_map(delivery).chain(messages));
            if self.format.json {
                return Ok(output::json(&json!({ "deliveryId": id.to_string(), "steps": as_json(&steps) }))?);
            }
            output::line(format_args!("Delivery {id}"))?;
            return Ok(print(steps)?);
        }
        let mut received = admin.explain(&self.id).await?;
        if received.is_empty() {
            for id in albums::messages_of_decision(&config.albums, admin.workspace(), &self.id).await? {
                received.extend(admin.explain(&id).await?);
            }
        }
        if received.is_empty() {
            let message = format!("no message or album has the id {:?}; it may be among `albumd held list`", self.id);
            return Err(failure::not_found_in(Some(admin.workspace()), &message));
        }
        let ids = Vec::from_iter(received.iter().map(|story| story.id));
        let decided = albums::explain(&config.albums, self.workspace.of(config)?, &ids).await?;
        for (received, decided) in received.iter().zip(&decided) {
            let (steps, message) = (steps(received, decided), received.message.clone().unwrap_or_default());
            if self.format.json {
                output::json(
                    &json!({ "messageId": received.id.to_string(), "providerMessageId": message.provider_message_id, "steps": as_json(&steps) }),
                )?;
                continue;
            }
            output::line(format_args!("Message {}", received.id))?;
            if received.message.is_some() {
                output::line(format_args!(
                    "  known as {} in {}",
                    message.provider_message_id,
                    describe::scope(message.scope.as_ref())
                ))?;
            }
            print(steps)?;
        }
        Ok(())
    }
}

fn as_json(steps: &[Step]) -> serde_json::Value {
    let step = |Step(stage, time, what): &Step| json!({ "stage": stage, "time": time.map(|time| time.to_string()), "what": what });
    steps.iter().map(step).collect()
}

fn print(steps: Vec<Step>) -> std::io::Result<()> {
    for Step(stage, time, what) in steps {
        output::line(format_args!("  {stage:<9} {:<24} {what}", time.map(when).unwrap_or_default()))?;
    }
    output::line("")
}

fn delivery(event: &intake::Event) -> impl Iterator<Item = Step> {
    let what = format!("{} (source {}, delivery {})", event.effect, event.source, event.delivery);
    let forward = event.forward.clone().map(|what| Step("forward", None, what));
    std::iter::once(Step("delivery", Some(event.at), what)).chain(forward)
}

fn steps(received: &intake::Story, decided: &albums::Story) -> Vec<Step> {
    let mut steps = Vec::from_iter(received.deliveries.iter().flat_map(delivery));
    let Some(message) = &received.message else {
        let what = match received.erased {
            true => "erased or expired; nothing brings it back",
            false if received.is_album_header => "none: an album's header only gives the album its total",
            false => "not shown: no original has been applied",
        };
        steps.push(Step("message", None, what.into()));
        return steps;
    };
    if steps.is_empty() {
        steps.push(Step(
            "delivery",
            message.received_at.map(Into::into),
            "stored; the raw body is no longer kept".into(),
        ));
    }
    if message.deleted {
        steps.push(Step("message", None, "deleted by its sender".into()));
    }
    steps.push(Step("relay", None, relay(message, received, decided)));
    steps.extend(message.attachments.iter().map(|file| download(file, received)));
    if let Some(album) = &decided.album {
        let total = album.expected_total.map(|total| format!(" of {total}")).unwrap_or_default();
        steps.push(Step(
            "album",
            None,
            format!("{} has {}{total}", message.album_id, count(album.messages, "message")),
        ));
    }
    match (&decided.decision, decided.album.as_ref().and_then(|album| album.waiting)) {
        (Some(decision), _) => {
            steps.push(Step(
                "decision",
                decision.decided_at.map(Into::into),
                format!("{}: {}", decision.id, describe::decision(decision)),
            ));
            steps.extend(decided.jobs.iter().map(job));
            steps.extend(decided.why_no_job.map(|why| Step("job", None, format!("none: {why}"))));
        }
        (None, Some((due, reason))) => {
            steps.push(Step("decision", None, format!("waiting ({}), until {} at least", words(reason), when(due))))
        }
        (None, None) if message.origin() == pb::Origin::History => {
            steps.push(Step("decision", None, "none: it is known only from history or an edit".into()));
        }
        (None, None) if decided.version.is_some() => {
            steps.push(Step("decision", None, "none on record: a resync refilled it".into()))
        }
        (None, None) => {}
    }
    steps
}

fn relay(message: &pb::Message, received: &intake::Story, decided: &albums::Story) -> String {
    match &received.refused {
        Some(cause) => format!("the albums service refused it: {cause}"),
        None if decided.version == Some(message.version) => "the albums service has its latest revision".into(),
        None if received.in_outbox => "waiting in the outbox; `albumd check` tries the relay".into(),
        None => "the albums service lacks its latest revision; after a restore, run `albumd resync`".into(),
    }
}

fn download(file: &pb::Attachment, received: &intake::Story) -> Step {
    let progress = received.pending_files.iter().find(|pending| pending.attachment == file.id).map(|pending| {
        let next =
            pending.next_try.map_or_else(|| "one is running".into(), |time| format!("the next is at {}", when(time)));
        format!(" after {}; {next}", count(pending.failures, "failed attempt"))
    });
    Step("download", None, describe::file(file) + &progress.unwrap_or_default())
}

fn job(job: &pb::JobStatus) -> Step {
    let error = if job.last_error.is_empty() { String::new() } else { format!("; last error: {}", job.last_error) };
    let by_operator = job.operator_action.as_ref().map(|taken| {
        let note = if taken.note.is_empty() { String::new() } else { format!(" ({})", taken.note) };
        format!("; an operator chose to {} it at {}{note}", words(taken.action()), describe::time(taken.taken_at))
    });
    let (state, attempts) = (describe::job_state(job), count(job.attempts, "attempt"));
    let what = format!(
        "{}: {state} after {attempts}{error}{}{}",
        job.consumer,
        describe::send(job),
        by_operator.unwrap_or_default()
    );
    Step("job", job.updated_at.map(Into::into), what)
}
