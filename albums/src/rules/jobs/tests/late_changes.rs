//! Files, content and deletions that come after a decision.

use albumd_platform::identity::MessageId;
use proptest::{prelude::*, sample::select};
use strum::VariantArray;

use super::fixture::{SECOND, StoredTurn, job, second, seeded};
use crate::rules::{
    jobs::{ChangedDecision, ConsumerPolicy, Consumers, Job, JobState, JobWrites, WorkerAction},
    messages::LateChange,
};

const MESSAGE: MessageId = MessageId([1; 16]);

const SETTLED: LateChange = LateChange {
    message: MESSAGE,
    album: None,
    is_whole: true,
    began_download: false,
    gained_file: false,
    gained_content: false,
    is_gone: false,
};

/// Returns the job as a change at second 10 leaves it, and how many reviews that opens.
fn after(job: &Job, change: LateChange) -> (Job, usize) {
    let (consumers, mut writes) = (Consumers::from([("bot".into(), ConsumerPolicy::default())]), JobWrites::default());
    let changed = ChangedDecision { changes: vec![change], is_withdrawn: change.is_gone };
    changed.apply_to(vec![job.clone()], &consumers, second(10), &mut writes);
    (writes.jobs.into_values().next().unwrap_or(job.clone()), writes.reviews.len())
}

#[test]
fn a_stand_ins_job_goes_on_to_wait_for_the_file_of_its_content() {
    let mut waiting = Job { awaited: vec![MESSAGE], ..job(1) };
    waiting.offer_after(30 * SECOND, second(0));
    let (downloading, _) =
        after(&waiting, LateChange { is_whole: false, began_download: true, gained_content: true, ..SETTLED });
    assert_eq!(downloading.due_at, Some(second(70)));
    assert_eq!(after(&downloading, LateChange { gained_file: true, ..SETTLED }).0.state, JobState::Ready);
}

#[test]
fn a_file_does_not_end_a_back_off() {
    let mut failed = Job { attempts: 1, ..job(1) };
    failed.offer_after(30 * SECOND, second(0));
    assert_eq!(after(&failed, LateChange { gained_file: true, ..SETTLED }).0.due_at, failed.due_at);
}

#[test]
fn content_goes_to_a_person_if_an_earlier_lease_completes_the_job_that_was_to_carry_it() {
    for is_leased_again in [false, true] {
        let mut stored = StoredTurn::leased(ConsumerPolicy::default());
        stored.wait();
        stored.jobs[1] = after(&stored.jobs[1], LateChange { gained_content: true, ..SETTLED }).0;
        if is_leased_again {
            stored.lease(stored.turn());
        }
        for _ in 0..2 {
            stored.report(1 + u64::from(is_leased_again), WorkerAction::Complete).unwrap();
        }
        assert_eq!(stored.reviews.len(), usize::from(!is_leased_again));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn new_content_is_carried_or_shown_to_a_person(state in select(JobState::VARIANTS), is_file: bool) {
        let job = Job { state, attempts: 1, ..job(1) };
        let (job, reviews) = after(&job, LateChange { gained_file: is_file, gained_content: !is_file, ..SETTLED });
        let will_be_read = job.state.is_waiting() || job.state == JobState::Dead;
        prop_assert_eq!(reviews, usize::from(!will_be_read));
    }

    #[test]
    fn a_deletion_dismisses_a_waiting_job_unless_that_would_split_a_turn(state in select(JobState::VARIANTS), attempts in 0..2, has_company: bool) {
        let place_in_turn = (has_company && attempts > 0).then_some((1, 2));
        let before = Job { state, attempts, place_in_turn, ..job(1) };
        let (job, reviews) = after(&before, LateChange { is_gone: true, ..SETTLED });
        let expected = if state.is_waiting() && place_in_turn.is_none() { JobState::Dismissed } else { state };
        prop_assert_eq!((job.state, reviews), (expected, 0));
        prop_assert!(job.state.is_closed() || !job.has_content());
    }
}
