//! The operator who keeps erasing messages and conversations of the third workspace.

use std::{process::Command, time::Duration};

use albumd_proto::v1 as pb;
use rand::seq::IndexedRandom;
use tokio::time::{sleep, timeout};

use super::{
    clients::Caller,
    history::{Erasure, Shown},
    model::{ERASED, Source},
};
use crate::support::TIME_LIMIT;

pub(super) struct Eraser<C> {
    pub reader: Caller,
    pub albumd: C,
}

impl<C: Fn() -> Command> Eraser<C> {
    /// Returns once the round winds down.
    pub(super) async fn run(self) {
        let recorder = &self.reader.recorder;
        while !recorder.is_winding_down() {
            let latest = self.reader.page(Default::default()).await.messages;
            let chosen = latest.choose(&mut rand::rng());
            if let Some(message) = chosen {
                let (began, is_whole) = (recorder.now(), rand::random_ratio(3, 4));
                let key = Shown::new(ERASED, message).key;
                match is_whole {
                    true => self.erase_conversation(key.source, message.scope.as_ref().unwrap()).await,
                    false => self.erase(&["message", &message.id]).await,
                }
                recorder.history().erasures.push(Erasure { message: key, is_whole, during: began..recorder.now() });
            }
            sleep(Duration::from_secs(1)).await;
        }
    }

    async fn erase_conversation(&self, source: Source, scope: &pb::Scope) {
        let pb::Scope { provider, account_id, conversation_id } = scope;
        let ids = match conversation_id.split_once('@').filter(|_| source == Source::Evolution) {
            // History knows the same person by LID. A message can move from there to their number, and never back.
            Some((number, _)) => vec![format!("{number}@lid"), format!("{number}@s.whatsapp.net")],
            None => vec![conversation_id.clone()],
        };
        for id in ids {
            self.erase(&["conversation", provider, account_id, &id]).await;
        }
    }

    /// Runs the command until it succeeds or finds nothing. One run in five is killed at a random moment.
    async fn erase(&self, what: &[&str]) {
        let began = self.reader.recorder.now();
        loop {
            let mut command = tokio::process::Command::from((self.albumd)());
            command.arg("erase").args(what).args(["--workspace", ERASED]).kill_on_drop(true);
            let is_killed = rand::random_ratio(1, 5);
            let lives = if is_killed { Duration::from_millis(rand::random_range(0..300)) } else { TIME_LIMIT };
            let output = timeout(lives, command.output()).await.map(Result::unwrap);
            if output.as_ref().is_ok_and(|output| matches!(output.status.code(), Some(0 | 3))) {
                return;
            }
            assert!(self.reader.recorder.now() < began + TIME_LIMIT, "erasing {what:?} keeps failing: {output:?}");
            sleep(Duration::from_millis(200)).await;
        }
    }
}
