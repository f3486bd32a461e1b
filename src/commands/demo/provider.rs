//! The chat platform of the demo, and what its made-up customers send.

use std::time::Duration;

use rand::seq::SliceRandom;
use tokio::time::sleep;

use super::pictures;
use crate::commands::gateway::{InAlbum, Message, Outbox, Photo};

/// Of the workspace, the source, the provider and the account.
pub(super) const NAME: &str = "demo";
const CAPTIONS: [&str; 4] = ["The view from the top", "By the lake", "From this morning's walk", ""];
pub(super) const QUESTION: &str = "Which of these would print best?";

pub(super) struct Provider(pub Outbox);

impl Provider {
    /// The first of the album's `photos` has the index 1.
    pub(super) async fn deliver_photo(
        &self,
        album: u64,
        photos: &[Photo],
        index: usize,
        total: Option<usize>,
    ) -> anyhow::Result<()> {
        let message = Message {
            id: &format!("photo-{album}-{index}"),
            text: if index == 1 { CAPTIONS[(album % 7) as usize % CAPTIONS.len()] } else { "" },
            photo: Some(&photos[index - 1]),
            album: Some(InAlbum { id: &format!("album-{album}"), index, total }),
        };
        self.0.deliver(&sender_of(album), message).await
    }

    pub(super) async fn deliver_question(&self, album: u64) -> anyhow::Result<()> {
        let message = Message { id: &format!("question-{album}"), text: QUESTION, photo: None, album: None };
        self.0.deliver(&sender_of(album), message).await
    }

    /// Sends one album of a random size, shuffled and slowly enough to watch. Every other one gets a question.
    pub(super) async fn improvise(&self, album: u64) -> anyhow::Result<()> {
        let photos = pictures::of_album(album, rand::random_range(2..=7)).await?;
        let mut order = Vec::from_iter(1..=photos.len());
        order.shuffle(&mut rand::rng());
        sleep(Duration::from_secs(3)).await;
        for index in order {
            self.deliver_photo(album, &photos, index, (!album.is_multiple_of(3)).then_some(photos.len())).await?;
            sleep(Duration::from_millis(rand::random_range(200..700))).await;
        }
        if album.is_multiple_of(2) { self.deliver_question(album).await } else { Ok(()) }
    }
}

fn sender_of(album: u64) -> String {
    (1001 + album % 4).to_string()
}
