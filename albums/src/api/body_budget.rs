//! The memory for the bodies of `Reply` calls. A large one is read only once there is room for it.

use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::{error::Error, rules::jobs::MOST_FILE_DATA};

/// The files' data, and room for the rest.
pub(super) const LARGEST_REPLY: usize = MOST_FILE_DATA + (1 << 20);

/// A body of up to this size needs no room.
const SMALL: usize = 256 << 10;

const MOST_WAITING: usize = 48;
const MOST_WAITING_IN_A_WORKSPACE: usize = 24;

/// What the calls that wait for room can have sent ahead. HTTP/2 lets each send 1 MiB.
pub(crate) const UNREAD_REPLY_BYTES: u32 = (MOST_WAITING as u32) << 20;

/// How long a call may keep its room, which covers a slow upload and intake's work on the files.
pub(super) const LONGEST_STAY: Duration = Duration::from_mins(5);

/// Room for two of the largest, of which one workspace can take one.
pub(crate) struct BodyBudget(Room);
pub(super) struct BodyShare(Room);

struct Room {
    bytes: Semaphore,
    waiting: Semaphore,
}

impl Default for BodyBudget {
    fn default() -> Self {
        Self(Room { bytes: Semaphore::new(2 * LARGEST_REPLY), waiting: Semaphore::new(MOST_WAITING) })
    }
}

impl Default for BodyShare {
    fn default() -> Self {
        Self(Room { bytes: Semaphore::new(LARGEST_REPLY), waiting: Semaphore::new(MOST_WAITING_IN_A_WORKSPACE) })
    }
}

impl BodyBudget {
    /// Waits for room for `size` bytes, which lasts until the result is dropped.
    pub(super) async fn admit<'a>(
        &'a self,
        share: &'a BodyShare,
        size: usize,
    ) -> Result<Vec<SemaphorePermit<'a>>, Error> {
        const FULL: Error = Error::TooMany("replies with files waiting");
        let (rooms, mut held) = ([&share.0, &self.0], Vec::new());
        if size > SMALL {
            let _waiting =
                Result::<Vec<_>, _>::from_iter(rooms.map(|room| room.waiting.try_acquire())).map_err(|_| FULL)?;
            for room in rooms {
                held.push(room.bytes.acquire_many(size.min(LARGEST_REPLY) as u32).await.map_err(|_| FULL)?);
            }
        }
        Ok(held)
    }
}
