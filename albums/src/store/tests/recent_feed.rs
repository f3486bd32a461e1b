//! The page that a commit makes from memory.

use super::fixture::{Fixture, child, erasure, message, standalone};
use crate::store::FeedPage;

/// Everything in a page, in an order that does not depend on how it was made.
fn contents(page: &FeedPage) -> Vec<String> {
    let albums = page.albums.iter().map(|shown| format!("{:?} {:?}", shown.album, shown.children));
    let messages = page.messages.iter().map(|message| format!("{message:?}"));
    let decisions = page.decisions.iter().map(|decision| format!("{decision:?}"));
    let mut contents = Vec::from_iter(albums.chain(messages).chain(decisions));
    contents.sort();
    contents.push(format!("{:?} {:?}", page.entries, page.through.position));
    contents
}

#[tokio::test]
async fn it_is_the_page_that_the_database_gives() {
    for fixture in Fixture::each().await {
        let store = &fixture.store;
        store.recent_feed.set_followed(true);
        let edited = |number, total| message(number, total, |content| content.version = 2);
        let batches = [
            vec![child(2, 3), child(1, 3), standalone(10)],
            vec![child(3, 3), standalone(11), erasure(11)],
            vec![edited(2, Some(3)), edited(10, None)],
            Vec::from_iter((20..140).map(|number| child(number, 3))),
            vec![erasure(1), erasure(10)],
        ];
        for batch in batches {
            let before = store.feed_head().await.unwrap();
            fixture.apply(batch).await;
            let recent = store.recent_feed.next().await.expect("a page");
            let stored = store.feed_page(before, &"".into(), |_| true).await.unwrap().unwrap();
            assert_eq!((recent.after, contents(&recent.page)), (before.position, contents(&stored)));
        }
    }
}

#[tokio::test]
async fn a_commit_that_is_too_large_or_that_nobody_followed_is_left_to_the_database() {
    for fixture in Fixture::each().await {
        let large = |number| message(number, None, |content| content.text = "t".repeat(1 << 20));
        for (is_followed, batch) in [(false, vec![standalone(1)]), (true, vec![large(2), large(3)])] {
            fixture.store.recent_feed.set_followed(is_followed);
            fixture.apply(batch).await;
            assert!(fixture.store.recent_feed.next().await.is_none());
        }
    }
}
