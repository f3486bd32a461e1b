//! `Erase`, which one replica of intake carries out.

use std::time::Duration;

use albumd_platform::identity::MessageId;
use albumd_proto::{
    relay::v1::question::About,
    v1::{self as pb, erase_request::Subject},
};

use super::fields;
use crate::{
    api::{auth::Caller, state::Api},
    context::Workspace,
    error::Error,
    rules::jobs::Conflict,
};

/// An erasure may read all of its workspace, after those that wait before it.
const TIME_LIMIT: Duration = Duration::from_hours(1);
/// How long it waits for readers of SQLite.
const SCRUB_TIME_LIMIT: Duration = Duration::from_secs(5);

pub(super) async fn erase(caller: &Caller, api: &Api, asked: pb::EraseRequest) -> Result<pb::EraseResponse, Error> {
    caller.require_admin()?;
    check(asked.subject.as_ref())?;
    let (workspace, stopping) = (caller.served.workspace.clone(), api.tasks.stopping());
    // The task keeps its slot if the caller leaves, since intake then goes on too.
    let task = api.tasks.spawn_for_client(async move {
        let _slot = workspace.erasure_slots.try_acquire().map_err(|_| Error::TooMany("erasures under way"))?;
        tokio::select! {
            erased = carry_out(&workspace, asked) => erased,
            () = stopping => Err(Error::Stopping),
        }
    });
    task.await.map_err(|_| Error::Bug)?
}

/// An empty field would match everything.
fn check(subject: Option<&Subject>) -> Result<(), Error> {
    match subject {
        Some(Subject::MessageId(id)) => fields::id::<MessageId>("message_id", id, "message").map(drop),
        Some(Subject::Conversation(scope)) => fields::whole_scope(Some(scope)).map_err(|error| match error {
            Error::Invalid(_, problem) => Error::Invalid("conversation", problem),
            other => other,
        }),
        Some(Subject::SenderId(id)) => fields::id::<String>("sender_id", id, "sender").map(drop),
        None => Err(Error::Invalid("subject", "expected message_id, conversation or sender_id".into())),
    }
}

async fn carry_out(workspace: &Workspace, asked: pb::EraseRequest) -> Result<pb::EraseResponse, Error> {
    let (name, dry_run) = (workspace.name(), asked.dry_run);
    // A workspace's erasures all go to one replica, where they take turns.
    let answer = workspace.intake.open(name, About::Erase(asked), Vec::new()).ask_one(name, TIME_LIMIT).await;
    let answer = answer.ok_or(Error::IntakeSilent)?;
    if !answer.not_served.is_empty() {
        return Err(Error::Conflict(Conflict::NotServed, answer.not_served));
    }
    let mut erased = answer.erased.ok_or(Error::IntakeSilent)?;
    if !dry_run && !workspace.database.scrub(SCRUB_TIME_LIMIT).await? {
        erased.unfinished.push("Erased bytes stay in the files of albums.database until a read of it ends.".into());
    }
    Ok(erased)
}
