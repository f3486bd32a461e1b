//! Having intake show "typing" for as long as a lease holds.
//!
//! Intake is told again and again to go on for a few seconds more, so typing ends by itself if this process does.

use std::{collections::hash_map::Entry, sync::Arc, time::Duration};

use albumd_platform::{names::ConsumerName, tasks::Tasks};
use albumd_proto::relay::v1::{TypingQuestion, question::About};
use tokio::{
    sync::oneshot,
    time::{sleep, timeout},
};

use super::{queue::JobQueue, staleness_check::StalenessCheck};
use crate::{
    error::Error,
    intake_client,
    rules::jobs::{LeaseId, Rejection, TurnState},
};

/// A provider could show typing after a reply that comes sooner than this.
const DELAY: Duration = Duration::from_millis(250);
const INTERVAL: Duration = Duration::from_secs(2);
const SHOWN_FOR: Duration = Duration::from_secs(7);

impl JobQueue {
    pub(crate) async fn show_typing(
        self: &Arc<Self>,
        consumer: &ConsumerName,
        lease: LeaseId,
        check: &StalenessCheck,
        tasks: &Tasks,
    ) -> Result<(), Error> {
        let turn = self.workspace.store.turn_under(consumer, lease).await?;
        let turn = turn.filter(|turn| turn.state == TurnState::Leased).ok_or_else(Rejection::lease_ended)?;
        let message_ids = Vec::from_iter(self.workspace.store.last_messages(&turn).await?.iter().map(|id| id.0.into()));
        let (running, mut stopped) = oneshot::channel();
        match self.typing.leases().entry(lease) {
            Entry::Occupied(_) => return Ok(()),
            Entry::Vacant(entry) => entry.insert(running),
        };
        let (queue, check) = (self.clone(), check.clone());
        tasks.spawn(async move {
            if timeout(DELAY, &mut stopped).await.is_ok() {
                return;
            }
            let show_for = async |duration: Duration| {
                let question =
                    TypingQuestion { message_ids: message_ids.clone(), duration: duration.as_micros() as i64 };
                let mut asked = queue.workspace.intake.open(&turn.workspace, About::Typing(question), Vec::new());
                asked.ask_one(&turn.scope.account, intake_client::TIMEOUT).await;
            };
            let keep_showing = async {
                loop {
                    show_for(SHOWN_FOR).await;
                    sleep(INTERVAL).await;
                }
            };
            tokio::select! {
                _ = stopped => {}
                () = check.until_ended(&turn.consumer, lease) => queue.typing.stop(lease),
                () = keep_showing => {}
            }
            show_for(Duration::ZERO).await;
        });
        Ok(())
    }
}
