//! Claims on queued work. One lapses unless its holder renews it, so that a dead process's work passes on.

use std::time::Duration;

use tokio::time::sleep;

/// How long a claim lasts from its last renewal.
pub const LEASE: Duration = Duration::from_secs(12);

/// Does `work` while renewing its claim, and abandons it if `renew` says that the claim is gone.
pub async fn while_held<T, E, F>(work: impl Future<Output = T>, renew: impl Fn() -> F) -> Option<T>
where
    F: Future<Output = Result<bool, E>>,
{
    let lost = async {
        loop {
            sleep(LEASE / 3).await;
            // After an error the claim may well hold. Whoever records the result checks it again.
            if let Ok(false) = renew().await {
                break;
            }
        }
    };
    tokio::select! {
        result = work => Some(result),
        () = lost => None,
    }
}
