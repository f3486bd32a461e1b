//! Reading an HTTP body into memory, within limits.

use std::time::Duration;

use albumd_platform::server::STALL;
use axum::body::{Body, HttpBody};
use futures::{StreamExt, TryStreamExt};
use http_body_util::BodyDataStream;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{
    budget::{SMALL, Share, WAIT_FOR_ROOM},
    refusal::Refusal,
};
use crate::{
    context::Uncommitted,
    providers::{ArrivingBody, LARGEST_MESSAGE, Source, Verifier},
};

/// The limit on a body without its inline files.
const LARGEST: usize = 4 << 20;

/// The limit for a provider that sends long lists, and on what is kept of any body. Inline files beyond it are dropped.
const LARGEST_KEPT: usize = 32 << 20;

/// The limit on a body with its inline files. It is twice the longest string that Node.js can make.
const LARGEST_WITH_FILES: usize = 1 << 30;

/// Few large bodies fit at once, so each waits for nearly as long as its sender does.
const WAIT_FOR_LARGE_ROOM: Duration = Duration::from_secs(20);

/// The longest that a body may take, however steadily it trickles.
const SLOWEST: Duration = Duration::from_secs(120);

/// A sender is slow once it has fallen this far behind the pace, which is in bytes a second.
const PATIENCE: Duration = Duration::from_secs(1);
const PACE: u32 = 512 << 10;

const LINGER: Duration = Duration::from_secs(2);

/// Reads a webhook's body, shows all of it to `verifier`, and charges what is kept of it to `share`.
///
/// A wait for room is albumd's own lag, so timers wait for it too, if the request is known to be the provider's.
pub(super) async fn read_body(
    body: &mut Body,
    source: &Source,
    verifier: &mut Verifier,
    share: &mut Share<'_>,
    uncommitted: &Uncommitted,
) -> Result<ArrivingBody, Refusal> {
    let declared = body.size_hint().exact().map(|length| length.try_into().unwrap_or(usize::MAX));
    let mut reading = Reading::new(source, verifier, declared)?;
    let (mut chunks, deadline) = (BodyDataStream::new(body), Instant::now() + SLOWEST);
    loop {
        let asked_at = Instant::now();
        tokio::select! {
            biased;
            next = timeout_at(deadline.min(asked_at + STALL), chunks.next()) => match next {
                Ok(Some(Ok(chunk))) => {
                    reading.push(&chunk, asked_at.elapsed())?;
                    verifier.update(&chunk);
                }
                Ok(None) => return Ok(reading.body),
                Ok(Some(Err(_))) | Err(_) => return Err(Refusal::Incomplete),
            },
            () = slow_in_a_shortage(reading.patience, share), if !reading.may_stay() => reading.give_way()?,
        }
        let _timers_wait = verifier.knows_sender().then(|| uncommitted.add());
        if reading.charge(share).await.is_err() {
            reading.give_way()?;
            reading.charge(share).await?;
        }
    }
}

async fn slow_in_a_shortage(patience: Duration, share: &Share<'_>) {
    // Even a sleep of no length takes a moment, in which the next byte could always come.
    if !patience.is_zero() {
        sleep(patience).await;
    }
    share.shortage().await;
}

/// One body, and what it may still take.
struct Reading {
    body: ArrivingBody,
    received: usize,
    largest: usize,
    largest_text: usize,
    /// The most that it can come to keep.
    largest_kept: usize,
    /// The provider has sent it, and can be asked for its files.
    can_spare_files: bool,
    keeps_files: bool,
    /// How much longer its sender may be waited for before it counts as slow.
    patience: Duration,
}

impl Reading {
    fn new(Source { provider, .. }: &Source, verifier: &Verifier, declared: Option<usize>) -> Result<Self, Refusal> {
        let places = provider.inline_places();
        let largest_text = if provider.sends_long_lists() { LARGEST_KEPT } else { LARGEST };
        let largest = if places.is_empty() { largest_text } else { LARGEST_WITH_FILES };
        if declared > Some(largest) {
            return Err(Refusal::TooLarge(largest));
        }
        let can_spare_files = !places.is_empty() && provider.files().is_some() && verifier.knows_sender();
        Ok(Self {
            body: ArrivingBody::new(places),
            received: 0,
            largest,
            largest_text,
            largest_kept: declared.unwrap_or(largest).min(LARGEST_KEPT),
            can_spare_files,
            // A file that would be dropped further on need not take any room first.
            keeps_files: !(can_spare_files && declared > Some(LARGEST_KEPT)),
            patience: PATIENCE,
        })
    }

    /// Adds a chunk that took `waited` to come.
    fn push(&mut self, chunk: &[u8], waited: Duration) -> Result<(), Refusal> {
        let before = self.body.size();
        self.received += chunk.len();
        self.body.push(chunk);
        self.body.drop_files_beyond(if self.keeps_files { LARGEST_KEPT } else { 0 });
        // Bytes that are dropped earn no time, or a stranger could hold its room for as long as it sent them.
        let earned = Duration::from_secs(self.body.size().saturating_sub(before) as u64) / PACE;
        self.patience = (self.patience + earned).saturating_sub(waited).min(PATIENCE);
        let within = |size, limit| if size <= limit { Ok(()) } else { Err(Refusal::TooLarge(limit)) };
        within(self.received, self.largest).and(within(self.body.text().len(), self.largest_text))
    }

    async fn charge(&self, share: &mut Share<'_>) -> Result<(), Refusal> {
        let free_of_charge = if self.keeps_files { SMALL } else { LARGEST_MESSAGE };
        let wait = if self.largest_kept > LARGEST { WAIT_FOR_LARGE_ROOM } else { WAIT_FOR_ROOM };
        let [size, largest] = [self.body.size() + self.body.overhead(), self.largest_kept]
            .map(|size| size.saturating_sub(free_of_charge));
        share.resize(size, largest, wait).await.ok_or(Refusal::Crowded)
    }

    /// One message is not refused for being slow if its file can be spared, since every retry could be as slow.
    fn may_stay(&self) -> bool {
        self.can_spare_files && self.body.size() <= LARGEST_MESSAGE
    }

    /// Frees its room for another request, by dropping its files or else by being refused.
    fn give_way(&mut self) -> Result<(), Refusal> {
        self.keeps_files = false;
        self.body.drop_files_beyond(0);
        if self.may_stay() { Ok(()) } else { Err(Refusal::Crowded) }
    }
}

/// Reads on for a moment in a body that has been refused.
///
/// Closing a connection with unread bytes resets it, and a sender that is still writing would then miss the answer.
pub(super) async fn discard(body: Body) {
    let _ended_or_not = timeout(LINGER, body.into_data_stream().try_for_each(async |_| Ok(()))).await;
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use albumd_platform::time::Time;
    use bytes::Bytes;
    use futures::{Stream, future::join_all, stream};
    use tokio::task::JoinHandle;

    use super::*;
    use crate::{
        providers::{
            Head,
            tests::{URL, headers, source},
        },
        receive::budget::Budget,
    };

    /// Its bodies are read like any others, and it has no signature, which an unoptimised build is slow to compute.
    const KIND: &str = "telegram";
    const SECOND: Duration = Duration::from_secs(1);

    /// How a body begins that has nothing but a file.
    const EVOLUTION_FILE: &str = r#"{"data":{"message":{"base64":""#;
    const GENERIC_FILE: &str = r#"{"data":{"attachments":[{"data":""#;

    /// `size` bytes of white space, with a pause before each chunk.
    fn spaces(size: usize, chunk: usize, pause: Duration) -> impl Stream<Item = Bytes> {
        static SPACES: [u8; 1 << 20] = [b' '; _];
        stream::iter((0..size).step_by(chunk)).then(move |start| async move {
            sleep(pause).await;
            Bytes::from_static(&SPACES[..chunk.min(size - start)])
        })
    }

    fn at_once(size: usize) -> impl Stream<Item = Bytes> {
        spaces(size, 64 << 10, Duration::ZERO)
    }

    /// Starts to read a body of no declared length. The result is how much of it is kept.
    fn read(
        budget: &Arc<Budget>,
        kind: &str,
        chunks: impl Stream<Item = Bytes> + Send + 'static,
    ) -> JoinHandle<Result<usize, Refusal>> {
        let (budget, source) = (budget.clone(), source(kind));
        let head = Head { url: URL, headers: &headers(source.sign(URL, b"")) };
        let mut verifier = source.provider.verifier(head, Time::now()).unwrap();
        let mut body = Body::from_stream(chunks.map(Ok::<_, std::io::Error>));
        tokio::spawn(async move {
            let mut share = budget.admit_request().await.ok_or(Refusal::Crowded)?;
            Ok(read_body(&mut body, &source, &mut verifier, &mut share, &Uncommitted::default()).await?.size())
        })
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_sender_who_is_in_nobodys_way_is_cut_off_only_after_thirty_silent_seconds() {
        let (budget, start) = (Arc::default(), Instant::now());
        let slow = read(&budget, KIND, spaces(100_000, 1000, SECOND));
        let stalled = read(&budget, KIND, at_once(100_000).chain(stream::pending()));
        assert_eq!((stalled.await.unwrap(), start.elapsed().as_secs()), (Err(Refusal::Incomplete), 30));
        assert_eq!(slow.await.unwrap(), Ok(100_000));
    }

    #[tokio::test]
    async fn the_limit_holds_without_a_declared_length() {
        for kind in [KIND, "generic"] {
            let read = async |size| read(&Arc::default(), kind, at_once(size)).await.unwrap();
            assert_eq!((read(LARGEST).await, read(LARGEST + 1).await), (Ok(LARGEST), Err(Refusal::TooLarge(LARGEST))));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn bodies_that_do_not_fit_together_are_all_read() {
        let budget = Arc::default();
        let bodies = (0..40).map(|_| read(&budget, KIND, spaces(LARGEST, 64 << 10, SECOND / 1000)));
        assert!(join_all(bodies).await.into_iter().all(|size| size.unwrap() == Ok(LARGEST)));
    }

    #[tokio::test(start_paused = true)]
    async fn no_number_of_strangers_who_stall_or_trickle_keeps_a_delivery_out() {
        for (strangers, sent) in [(8, 20_000), (5000, 10), (1000, 100_000), (300, 1 << 20), (100, LARGEST - 1000)] {
            for trickled in [0, 500] {
                let budget = Arc::default();
                let stranger = || at_once(sent).chain(spaces(trickled, 1, SECOND / 5)).chain(stream::pending());
                let strangers = Vec::from_iter((0..strangers).map(|_| read(&budget, KIND, stranger())));
                sleep(SECOND / 10).await;
                for size in [100_000, LARGEST] {
                    assert_eq!(read(&budget, KIND, at_once(size)).await.unwrap(), Ok(size), "behind {sent} bytes");
                }
                strangers.iter().for_each(JoinHandle::abort);
            }
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_upload_gives_way_with_its_file_if_that_can_be_asked_for() {
        const FILE: usize = 20 << 20;
        for (kind, opening, slow_one) in [
            ("evolution", EVOLUTION_FILE, Ok(EVOLUTION_FILE.len() + 1)),
            ("generic", GENERIC_FILE, Err(Refusal::Crowded)),
        ] {
            let upload = |pause| {
                let end = stream::once(sleep(pause)).map(|()| Bytes::from("\""));
                stream::iter([opening.into()]).chain(at_once(FILE)).chain(end)
            };
            let budget = Arc::default();
            let slow = read(&budget, kind, upload(20 * SECOND));
            sleep(SECOND / 2).await;
            assert_eq!(read(&budget, kind, upload(Duration::ZERO)).await.unwrap(), Ok(opening.len() + FILE + 1));
            assert_eq!(slow.await.unwrap(), slow_one);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_budget_that_whole_bodies_have_spent_refuses_large_bodies_only() {
        let budget = Arc::<Budget>::default();
        let mut spent = budget.admit_request().await.unwrap();
        spent.resize(40 << 20, 0, SECOND).await.unwrap();
        assert_eq!(read(&budget, KIND, at_once(SMALL + 1)).await.unwrap(), Err(Refusal::Crowded));
        assert_eq!(read(&budget, KIND, at_once(SMALL)).await.unwrap(), Ok(SMALL));

        let many_files = stream::iter([GENERIC_FILE.into(), r#"a"},{"data":""#.repeat(1000).into()]);
        assert_eq!(read(&budget, "generic", many_files).await.unwrap(), Err(Refusal::Crowded));
        let video = stream::iter([EVOLUTION_FILE.into()]).chain(at_once(1 << 20)).chain(stream::iter(["\"".into()]));
        let kept = read(&budget, "evolution", video).await.unwrap();
        assert_eq!(kept, Ok(EVOLUTION_FILE.len() + 1), "its file can be asked for");
    }
}
