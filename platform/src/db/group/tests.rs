use std::time::Duration;

use futures::{FutureExt, future::join_all};
use tokio::time::sleep;

use super::{Batch, Committer, Group, SharedCommits};
use crate::db::{Locking, Result};

const COMMITTING: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Good,
    Damaged,
    Panics,
    /// Another transaction has its workspace's lock for ever.
    Locked,
    Large,
}
use Item::*;

/// Answers each item with the number of items in its transaction.
struct Counter;

impl Committer for Counter {
    type Item = Item;
    type Outcome = usize;
    type Transaction = ();

    const LINGER: Duration = Duration::from_secs(10);

    fn weight(item: &Item) -> usize {
        if *item == Large { 1 << 20 } else { 1 }
    }

    async fn begin(&self) -> Result<()> {
        sleep(COMMITTING).await;
        Ok(())
    }

    async fn commit((): (), batches: &[Batch<'_, Self>], locking: Locking) -> Result<Vec<Option<Vec<usize>>>> {
        let is_free = |items: &[Item]| !items.contains(&Locked);
        let all = Vec::from_iter(batches.iter().filter(|(_, items)| is_free(items)).flat_map(|(_, items)| *items));
        if all.is_empty() && locking == Locking::Wait {
            std::future::pending().await
        }
        assert!(!all.contains(&&Panics), "a bug");
        match all.contains(&&Damaged) {
            true => Err(sqlx::Error::Decode("a damaged row".into()).into()),
            false => {
                Ok(batches.iter().map(|(_, items)| is_free(items).then(|| vec![all.len(); items.len()])).collect())
            }
        }
    }
}

fn workspaces<const N: usize>() -> [Group<Counter>; N] {
    let shared = SharedCommits::start();
    [(); N].map(|()| Group::start(Counter, &shared))
}

async fn submit(group: &Group<Counter>, items: &[Item]) -> Vec<Option<usize>> {
    join_all(items.iter().map(|item| group.submit(*item))).await.into_iter().map(Result::ok).collect()
}

#[tokio::test(start_paused = true)]
async fn items_that_wait_together_commit_together_whatever_their_workspace() {
    let [one, other] = workspaces();
    let outcomes = tokio::join!(submit(&one, &[Good; 2]), submit(&other, &[Good]));
    assert_eq!(outcomes, (vec![Some(3); 2], vec![Some(3)]));
}

#[tokio::test(start_paused = true)]
async fn a_large_batch_and_a_busy_workspace_get_a_transaction_of_their_own() {
    let [large, busy, small] = workspaces();
    submit(&busy, &[Good; 100]).await;
    let outcomes = tokio::join!(submit(&large, &[Large, Good]), submit(&busy, &[Good; 100]), submit(&small, &[Good]));
    assert_eq!(outcomes, (vec![Some(2); 2], vec![Some(100); 100], vec![Some(1)]));
}

#[tokio::test(start_paused = true)]
async fn a_workspace_that_is_locked_holds_up_no_other() {
    let [locked, free] = workspaces();
    tokio::select! {
        _ = locked.submit(Locked) => panic!("it was committed without its lock"),
        outcomes = async { [submit(&free, &[Good]).await, submit(&free, &[Good]).await] } => {
            assert_eq!(outcomes, [[Some(1)]; 2]);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_batch_that_comes_while_the_transaction_begins_joins_it() {
    let [one, other] = workspaces();
    let later = async {
        sleep(COMMITTING / 2).await;
        other.submit(Good).await
    };
    let (first, second) = tokio::join!(one.submit(Good), later);
    assert_eq!((first.unwrap(), second.unwrap()), (2, 2));
}

#[tokio::test(start_paused = true)]
async fn a_transaction_lingers_for_the_callers_of_the_last_one_and_for_no_others() {
    let [group] = workspaces();
    submit(&group, &[Good; 2]).await;
    let after = async |seconds| {
        sleep(Duration::from_secs(seconds)).await;
        group.submit(Good).await.unwrap()
    };
    assert_eq!(tokio::join!(after(0), after(5), after(8)), (2, 2, 1));
}

#[tokio::test(start_paused = true)]
async fn an_item_that_fails_or_panics_spoils_no_neighbour_and_no_later_batch() {
    for bad in [Damaged, Panics] {
        let ([one, other], items) = (workspaces(), [Good, bad, Good]);
        let outcomes = tokio::join!(submit(&one, &items), submit(&other, &[Good; 2]));
        assert_eq!(outcomes, (vec![Some(1), None, Some(1)], vec![Some(2); 2]));
        let outcomes = tokio::join!(submit(&one, &[Good; 3]), submit(&other, &[Good; 2]));
        assert_eq!(outcomes, (vec![Some(3); 3], vec![Some(2); 2]), "a workspace that has failed goes alone");
    }
}

#[tokio::test(start_paused = true)]
async fn an_item_whose_caller_has_left_is_committed() {
    let [group] = workspaces();
    assert!(group.submit(Good).now_or_never().is_none());
    assert_eq!(group.submit(Good).await.unwrap(), 2);
}
