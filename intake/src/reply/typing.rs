//! Showing "typing" in a chat for as long as the albums service goes on asking for it.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    tasks::Tasks,
    time::{Time, duration_of},
};
use albumd_proto::relay::v1::TypingQuestion;
use tokio::{
    sync::watch,
    time::{Instant, sleep_until, timeout},
};

use super::chat::Chat;
use crate::context::Workspace;

const TIMEOUT: Duration = Duration::from_secs(15);

/// Starts it, has it go on for longer, or stops it.
pub(crate) async fn show_typing(
    workspace: &Arc<Workspace>,
    question: TypingQuestion,
    tasks: &Tasks,
) -> anyhow::Result<()> {
    let Ok(chat) = Chat::of(workspace, &question.message_ids).await? else { return Ok(()) };
    let Some(interval) = chat.sending().typing_interval(&chat.to) else { return Ok(()) };
    let end = Instant::now() + duration_of(question.duration);
    let (mut running, id) = (chat.state.typing(), chat.answered.id());
    if question.duration == 0 {
        running.remove(&id);
        return Ok(());
    }
    let sender = running.entry(id).or_insert_with(|| watch::Sender::new(end));
    if sender.send(end).is_ok() {
        return Ok(());
    }
    let ends = sender.subscribe();
    drop(running);
    let stopping = tasks.stopping();
    tasks.spawn_for_client(async move {
        tokio::select! {
            () = keep_showing(&chat, interval, ends) => {}
            () = stopping => {}
        }
        set(&chat, false).await;
    });
    Ok(())
}

/// A call is never cut short, or the provider might get it after the one that stops the typing.
async fn keep_showing(chat: &Chat, interval: Duration, mut ends: watch::Receiver<Instant>) {
    let mut next = Instant::now();
    loop {
        let end = *ends.borrow_and_update();
        tokio::select! {
            biased;
            changed = ends.changed() => if changed.is_err() { return },
            () = sleep_until(end) => return drop(chat.state.typing().remove(&chat.answered.id())),
            () = sleep_until(next) => {
                next = Instant::now() + interval;
                // Typing must not use up what a rate limit leaves for replies.
                if chat.state.pace().held_for(&chat.answered.scope, Time::now()).is_none() {
                    set(chat, true).await;
                }
            }
        }
    }
}

/// A failure costs the customer nothing but the sign.
async fn set(chat: &Chat, is_on: bool) {
    if let Err(error) = timeout(TIMEOUT, chat.sending().set_typing(&chat.to, is_on)).await.map_err(Into::into).flatten()
    {
        tracing::debug!(source = &*chat.answered.source, "cannot show typing: {error:#}");
    }
}
