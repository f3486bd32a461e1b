//! The memory for the bodies of `Reply` calls. A large one is read only once there is room for it.

use std::{sync::Arc, time::Duration};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{error::Error, rules::jobs::MOST_FILE_DATA};

/// The files' data, and room for the rest.
pub(super) const LARGEST_REPLY: usize = MOST_FILE_DATA + (1 << 20);

/// A body of up to this size needs no room.
const SMALL: usize = 256 << 10;

/// The largest body in each of two queues, so that a photo never waits for a video.
const LARGEST: [usize; 2] = [6 << 20, LARGEST_REPLY];

/// A workspace's share of each queue: this many waiting calls, and the bytes of its largest body.
const MOST_WAITING: usize = 20;

/// How many workspaces can use all of their share of each queue at once.
const SHARES: [usize; 2] = [3, 2];

/// What the calls that wait for room can have sent ahead. HTTP/2 lets each send 1 MiB.
pub(crate) const UNREAD_REPLY_BYTES: u32 = ((SHARES[0] + SHARES[1]) * MOST_WAITING) as u32 * (1 << 20);

/// How long a call may keep its room, which covers a slow upload and intake's work on the files.
pub(super) const LONGEST_STAY: Duration = Duration::from_mins(5);

pub(crate) struct BodyBudget([Queue; 2]);
pub(super) struct BodyShare([Queue; 2]);

/// Room for one body, which lasts until its last clone is dropped.
#[derive(Clone)]
pub(super) struct Room {
    _held: Arc<[OwnedSemaphorePermit]>,
}

struct Queue {
    bytes: Arc<Semaphore>,
    waiting: Semaphore,
}

fn queues(shares: [usize; 2]) -> [Queue; 2] {
    std::array::from_fn(|index| Queue {
        bytes: Semaphore::new(shares[index] * LARGEST[index]).into(),
        waiting: Semaphore::new(shares[index] * MOST_WAITING),
    })
}

impl Default for BodyBudget {
    fn default() -> Self {
        Self(queues(SHARES))
    }
}

impl Default for BodyShare {
    fn default() -> Self {
        Self(queues([1, 1]))
    }
}

impl BodyBudget {
    /// Waits for room for `size` bytes.
    pub(super) async fn admit(&self, share: &BodyShare, size: usize) -> Result<Room, Error> {
        const FULL: Error = Error::TooMany("replies with files waiting");
        let (index, mut held) = (usize::from(size > LARGEST[0]), Vec::new());
        if size > SMALL {
            let queues = [&share.0[index], &self.0[index]];
            let _waiting =
                Result::<Vec<_>, _>::from_iter(queues.map(|it| it.waiting.try_acquire())).map_err(|_| FULL)?;
            for Queue { bytes, .. } in queues {
                held.push(bytes.clone().acquire_many_owned(size.min(LARGEST_REPLY) as u32).await.map_err(|_| FULL)?);
            }
        }
        Ok(Room { _held: held.into() })
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[tokio::test]
    async fn two_workspaces_videos_keep_no_photo_waiting() {
        let (budget, shares) = (BodyBudget::default(), [(); 3].map(|()| BodyShare::default()));
        let admit = |share: usize, size| budget.admit(&shares[share], size).now_or_never().map(Result::unwrap);
        let (first, second) = (admit(0, LARGEST_REPLY), admit(1, LARGEST_REPLY));
        assert!(first.is_some() && second.is_some() && admit(2, LARGEST_REPLY).is_none());
        assert!(admit(2, 1 << 20).is_some() && admit(0, 1 << 20).is_some());
        drop(first);
        assert!(admit(2, LARGEST_REPLY).is_some());
    }
}
