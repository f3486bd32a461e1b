//! Values that a reload of the configuration replaces.

use std::{fmt::Display, sync::Arc};

use tokio::sync::watch;

/// The latest version of a value. Clones share it.
pub struct Current<T>(watch::Sender<Arc<T>>);

impl<T> Current<T> {
    /// Begins with this version.
    pub fn new(value: T) -> Self {
        Self(watch::Sender::new(Arc::new(value)))
    }

    /// The version of this moment. Keep it for one request or one transaction, so that all of that sees the same.
    pub fn get(&self) -> Arc<T> {
        self.0.borrow().clone()
    }

    /// Replaces it. Whoever holds the earlier version goes on with that.
    pub fn set(&self, value: T) {
        self.0.send_replace(Arc::new(value));
    }

    /// Resolves once it meets `condition`, which may be at once.
    pub async fn until(&self, condition: impl Fn(&T) -> bool) {
        let mut versions = self.0.subscribe();
        versions.wait_for(|value| condition(value)).await.expect("this is a sender, so the channel is open");
    }
}

impl<T> Clone for Current<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Default> Default for Current<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

/// Refuses a reload that changes a key which only a start reads. Each key comes with whether it has changed.
pub fn require_unchanged(keys: impl IntoIterator<Item = (impl Display, bool)>) -> anyhow::Result<()> {
    match keys.into_iter().find(|(_, has_changed)| *has_changed) {
        Some((key, _)) => anyhow::bail!("{key}: a change to it needs a restart"),
        None => Ok(()),
    }
}
