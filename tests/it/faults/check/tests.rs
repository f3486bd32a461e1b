//! Each checker passes a small sound history, and names what is wrong with each broken copy of it.

use std::time::Duration;

use albumd_platform::time::Time;
use albumd_proto::v1::{
    Author, Decision, DecisionKind, DecisionReason, JobState, JobStatus, Origin, Review, ReviewAction,
};
use sha2::{Digest, Sha256};
use tonic::Code;

use crate::{
    faults::{history::*, model::*, wire},
    stand_ins::Kind,
};

fn at(milliseconds: u64) -> Moment {
    Duration::from_millis(milliseconds)
}

/// The album `A` gets `m1` with a file and `m2`, and is decided. `m3` comes late, and `m2` is deleted.
///
/// Both decisions are one turn. One consumer sends it again after a release, and the other leaves it in review.
fn sound() -> History {
    let key = |number| Key { workspace: "acme", source: Source::UnifyPort, conversation: 0, number };
    let delivery = |number, act, sent| {
        let (place, file) = (Some(Place { album: 1, index: None, total: None }), (number == 1).then_some(0));
        let (thread, quotes) = (None, None);
        let statement =
            Statement { key: key(number), act, place, thread, outbound: false, has_text: true, file, quotes, event: 0 };
        Delivery { statement, sent: at(sent), acknowledged: at(sent + 10) }
    };
    let shown = |number| Shown { key: key(number), version: 1, has_content: number != 2 };
    let listed = |number, text: &str| Listed {
        id: format!("m{number}"),
        album_id: "A".into(),
        shown: shown(number),
        content: Content {
            text: text.into(),
            origin: Origin::Inbound,
            thread: String::new(),
            in_album: true,
            index: None,
            total: None,
            files: (number == 1).into(),
            edited: number == 1,
            deleted: number == 2,
        },
        file: (number == 1).then(|| [(); 2].map(|()| hex::encode(Sha256::digest("acme-wa-1-0\n".repeat(4))))),
    };
    let decision = |id: &str, kind: DecisionKind, messages: &[&str]| Decision {
        id: id.into(),
        album_id: "A".into(),
        kind: kind.into(),
        reason: DecisionReason::QuietPeriod.into(),
        message_ids: messages.iter().map(|id| id.to_string()).collect(),
        origin: Origin::Inbound.into(),
        ..Default::default()
    };
    let [first, late] =
        [decision("d1", DecisionKind::Initial, &["m1", "m2"]), decision("d2", DecisionKind::Supplement, &["m3"])];
    let change =
        |children, decision| Change { subject: "A".into(), messages: (1..=children).map(shown).collect(), decision };
    let changes = vec![change(2, None), change(2, Some(first.clone())), change(3, None), change(3, Some(late.clone()))];
    let bookmarks = vec![Bookmark { cursor: "c".into(), after: 1, resumes_with: Some(changes[1].clone()) }];
    let watch = |viewer| Watch { workspace: "acme", viewer, changes: changes.clone(), bookmarks: bookmarks.clone() };
    let lease = |decision: &Decision, attempt: i32, ending| {
        let expires = Time(0) + LEASE * attempt as u32;
        Lease { workspace: "acme", decision: decision.clone(), attempt, received: at(0), expires, ending }
    };
    let turn = || vec![first.id.clone(), late.id.clone()];
    let attempt = |consumer, number, sent| Attempt { consumer, decisions: turn(), number, sent };
    let job = |consumer: &str, state: JobState, decision: &Decision| JobStatus {
        consumer: consumer.into(),
        decision: Some(decision.clone()),
        state: state.into(),
        ..Default::default()
    };
    let ends = [("replier", JobState::Completed), ("pushed", JobState::InReview)];
    let (decision, rest_of_turn) = (Some(first.clone()), vec![late.clone()]);
    History {
        attempts: vec![
            attempt("replier", 1, None),
            attempt("replier", 2, Some(at(1000))),
            attempt("replier", 3, Some(at(5000))),
            attempt("pushed", 1, Some(at(1000))),
        ],
        releases: vec![Release { consumer: "replier".into(), decisions: turn(), asked: at(4000) }],
        jobs: ends
            .iter()
            .flat_map(|(consumer, state)| [&first, &late].map(|decision| job(consumer, *state, decision)))
            .collect(),
        open_reviews: vec![Review { consumer: "pushed".into(), decision, rest_of_turn, ..Default::default() }],
        deliveries: vec![
            delivery(1, Act::Original, 0),
            delivery(2, Act::Original, 200),
            delivery(3, Act::Original, 600),
            delivery(1, Act::Edit(1), 700),
            delivery(1, Act::History, 800),
            delivery(2, Act::Deletion, 900),
        ],
        watches: [Viewer::Live, Viewer::Scoped, Viewer::Replay].map(watch).into(),
        leases: vec![
            lease(&first, 1, Ending::Abandoned),
            lease(&first, 2, Ending::Completed),
            lease(&late, 1, Ending::Completed),
        ],
        messages: vec![listed(1, "acme-wa-1 Edit(1)"), listed(2, ""), listed(3, "acme-wa-3 Original")],
        stored: vec!["acme-wa-1-0".into()],
        trespasses: vec![Trespass { call: "GetAlbum", answer: Code::NotFound, refusals: &[Code::NotFound] }],
        kept: [1, 2, 3].map(key).into(),
        traces: [1, 3].map(|number| (key(number).to_string(), "a database")).into(),
        ..History::default()
    }
}

#[track_caller]
fn assert_caught(checker: &str, words: &str, damage: impl FnOnce(&mut History)) {
    assert_caught_in(sound(), checker, words, damage);
}

#[track_caller]
fn assert_caught_in(mut history: History, checker: &str, words: &str, damage: impl FnOnce(&mut History)) {
    damage(&mut history);
    let violations = super::all(&history);
    assert!(
        violations.iter().any(|violation| violation.starts_with(checker) && violation.contains(words)),
        "{violations:#?}"
    );
}

fn replayed(history: &mut History, nth: usize) -> &mut Decision {
    history.watches[2].changes[nth].decision.as_mut().unwrap()
}

#[test]
fn a_sound_history_passes() {
    assert_eq!(super::all(&sound()), [""; 0]);
}

#[test]
fn lost_doubled_and_misshapen_messages_are_caught() {
    let checker = "nothing_acknowledged_is_lost";
    assert_caught(checker, "is lost", |history| drop(history.messages.pop()));
    assert_caught(checker, "twice", |history| history.messages.push(history.messages[0].clone()));
    assert_caught(checker, "deliveries give", |history| history.messages[0].content.text = "acme-wa-1 History".into());
    assert_caught(checker, "deliveries give None", |history| _ = history.deliveries.remove(2));
    assert_caught(checker, "is split", |history| history.messages[2].album_id = "B".into());
    assert_caught(checker, "strangers", |history| history.deliveries[2].statement.place.as_mut().unwrap().album = 2);
}

#[test]
fn missing_repeated_and_changed_decisions_are_caught() {
    let checker = "decided_once";
    assert_caught(checker, "in no decision", |history| drop(replayed(history, 1).message_ids.pop()));
    assert_caught(checker, "two decisions", |history| replayed(history, 3).message_ids.push("m1".into()));
    assert_caught(checker, "not in its album", |history| replayed(history, 3).message_ids.push("m9".into()));
    assert_caught(checker, "INITIAL", |history| replayed(history, 3).set_kind(DecisionKind::Initial));
    assert_caught(checker, "changed", |history| history.leases[0].decision.message_ids.reverse());
}

#[test]
fn a_child_that_came_in_time_and_was_left_out_is_caught() {
    let checker = "lag_makes_no_child_late";
    assert_caught(checker, "left out", |history| history.deliveries[2].acknowledged = at(200) + QUIET_PERIOD);
    assert_caught(checker, "left out", |history| replayed(history, 1).set_reason(DecisionReason::MissingWait));
    assert_caught(checker, "left out", |history| replayed(history, 1).set_reason(DecisionReason::MaxWait));
}

#[test]
fn unfaithful_watches_are_caught() {
    let checker = "watches_are_faithful";
    assert_caught(checker, "the feed has", |history| history.watches[0].changes.swap(1, 3));
    assert_caught(checker, "the feed has", |history| history.watches[0].changes.extend_from_within(3..));
    assert_caught(checker, "the feed has", |history| drop(history.watches[1].changes.remove(2)));
    assert_caught(checker, "went back", |history| history.watches[0].changes[2].messages[0].version = 0);
    assert_caught(checker, "never showed", |history| history.messages[0].shown.version = 2);
    assert_caught(checker, "bookmark", |history| history.watches[0].bookmarks[0].after = 0);
}

#[test]
fn mishandled_jobs_are_caught() {
    let checker = "jobs_are_done_once";
    assert_caught(checker, "is lost", |history| drop(history.leases.pop()));
    assert_caught(checker, "is lost", |history| history.leases[1].ending = Ending::Overtaken);
    assert_caught(checker, "twice at once", |history| history.leases[1].expires.0 -= 1);
    assert_caught(checker, "twice at once", |history| history.leases[1].attempt = 1);
    assert_caught(checker, "after its completion", |history| history.leases[0].ending = Ending::Completed);
    assert_caught(checker, "echo", |history| history.leases[2].decision.set_origin(Origin::Outbound));
}

#[test]
fn repeated_lost_and_split_replies_are_caught() {
    let checker = "turns_are_sent_once";
    let end_as = |state| move |history: &mut History| history.jobs[..2].iter_mut().for_each(|job| job.set_state(state));
    assert_caught(checker, "no release", |history| history.releases.clear());
    assert_caught(checker, "no release", |history| history.releases[0].asked = at(6000));
    assert_caught(checker, "no release", |history| history.releases[0].consumer = "pushed".into());
    assert_caught(checker, "no release", |history| history.attempts[0].sent = Some(at(500)));
    assert_caught(checker, "never sent", |history| history.attempts.iter_mut().for_each(|attempt| attempt.sent = None));
    assert_caught(checker, "twice in one attempt", |history| history.attempts[0].number = 2);
    assert_caught(checker, "split", |history| drop(history.attempts[0].decisions.pop()));
    assert_caught(checker, "two states", |history| history.jobs[1].set_state(JobState::Dead));
    assert_caught(checker, "has no job", |history| drop(history.jobs.remove(0)));
    assert_caught(checker, "did not end", end_as(JobState::Waiting));
    assert_caught(checker, "a message of it remains", end_as(JobState::Dismissed));
    assert_caught(checker, "dead though it was sent", end_as(JobState::Dead));
    assert_caught(checker, "0 open reviews", |history| history.open_reviews.clear());
    assert_caught(checker, "2 open reviews", |history| history.open_reviews.extend_from_within(..));
    assert_caught(checker, "spans the threads", |history| history.messages[2].content.thread = "2".into());
}

#[test]
fn wrong_files_and_lingering_content_are_caught() {
    let checker = "files_are_right_and_deletions_final";
    assert_caught(checker, "digests", |history| history.messages[0].file.as_mut().unwrap()[1].clear());
    assert_caught(checker, "digests", |history| history.messages[0].file = None);
    assert_caught(checker, "still in a database", |history| {
        _ = history.traces.insert("acme-wa-2".into(), "a database")
    });
    assert_caught(checker, "the store keeps", |history| history.stored.push("acme-wa-2-0".into()));
    assert_caught(checker, "still shown", |history| history.messages[1].shown.has_content = true);
    assert_caught(checker, "still shown", |history| history.watches[2].changes[0].messages[1].has_content = true);
}

#[test]
fn leaks_are_caught() {
    let checker = "nothing_crosses_a_boundary";
    assert_caught(checker, "acme lists", |history| history.messages[2].content.text = "other-wa-3 Original".into());
    assert_caught(checker, "a watcher of other", |history| history.watches[0].workspace = "other");
    assert_caught(checker, "a scoped token", |history| history.watches[1].changes[0].messages[1].key.conversation = 1);
    assert_caught(checker, "a worker of other", |history| history.leases[0].workspace = "other");
    assert_caught(checker, "GetAlbum", |history| history.trespasses[0].answer = Code::Ok);
}

#[test]
fn what_an_owner_loses_inherits_or_leaves_behind_is_caught() {
    let (text, mut owned) = (|| String::from("guest-a-owner-1-0"), sound());
    owned.owners.push(Owner { name: "guest-a-owner-1".into(), sent: vec![text()], listed: vec![text()] });
    owned.pool_jobs.push(PoolJob { workspace: "guest-a".into(), text: text(), is_completed: true });
    assert_eq!(super::all(&owned), [""; 0]);
    let caught = |checker, words, damage: fn(&mut History)| assert_caught_in(owned.clone(), checker, words, damage);

    let checker = "workspaces_come_and_go";
    caught(checker, "lists guest-a-owner-1-0 0 times", |history| history.owners[0].listed.clear());
    caught(checker, "0 times", |history| history.pool_jobs[0].is_completed = false);
    caught(checker, "2 times", |history| history.pool_jobs.push(history.pool_jobs[0].clone()));
    caught(checker, "still in a log", |history| _ = history.traces.insert("guest-a-owner-1".into(), "a log"));
    let checker = "nothing_crosses_a_boundary";
    caught(checker, "owner-0", |history| history.owners[0].listed.push("guest-a-owner-0-0".into()));
    caught(checker, "a job of guest-b", |history| history.pool_jobs[0].workspace = "guest-b".into());
}

fn lone_message(key: Key, sent: u64) -> Delivery {
    let statement = Statement { key, place: None, file: None, ..sound().deliveries[0].statement };
    Delivery { statement, sent: at(sent), acknowledged: at(sent + 10) }
}

#[test]
fn what_outlives_its_removal_or_goes_with_another_is_caught() {
    let checker = "removed_means_gone";
    let key = |number| Key { workspace: ERASED, source: Source::Line, conversation: 0, number };
    let mut erased = sound();
    erased.deliveries.extend([lone_message(key(1), 0), lone_message(key(2), 50), lone_message(key(3), 300)]);
    erased.erasures.push(Erasure { message: key(1), is_whole: true, during: at(100)..at(200) });
    erased.kept.insert(key(3));
    assert_eq!(super::all(&erased), [""; 0]);

    let caught = |words, damage: &dyn Fn(&mut History)| assert_caught_in(erased.clone(), checker, words, damage);
    caught("still listed", &|history| _ = history.kept.insert(key(2)));
    caught("still in a log", &|history| _ = history.traces.insert(key(2).to_string(), "a log"));
    caught("nothing was to remove it", &|history| _ = history.kept.remove(&key(3)));
    caught("acme-wa-1 was removed", &|history| history.expiry = at(100)..at(150));
    caught("blind", &|history| history.traces.clear());
}

#[test]
fn lost_foreign_and_reordered_forwards_are_caught() {
    let key = |number| Key { workspace: "acme", source: Source::Telegram, conversation: 0, number };
    let deliveries = vec![lone_message(key(1), 0), lone_message(key(2), 50)];
    let forward = |nth: usize, when, was_accepted| Forward {
        body: wire::telegram(&deliveries[nth].statement),
        at: at(when),
        was_accepted,
    };
    let forwards = vec![forward(0, 100, false), forward(0, 200, true), forward(1, 300, true)];
    let forwarded = History { deliveries, forwards, ..History::default() };
    let checker = "updates_are_forwarded";
    assert!(!super::all(&forwarded).concat().contains(checker));

    let caught = |words, damage: &dyn Fn(&mut History)| assert_caught_in(forwarded.clone(), checker, words, damage);
    caught("never accepted", &|history| _ = history.forwards.remove(1));
    caught("not its own", &|history| history.forwards[0].body.push(' '));
    caught("overtook", &|history| history.forwards[2].at = at(150));
    assert_caught(checker, "has a job", |history| {
        history.messages[2].shown.key = key(3);
        history.leases[2].decision.album_id.clear();
    });
}

#[test]
fn unanswered_customers_and_sends_on_stale_turns_are_caught() {
    let event = |act, message, sent| ChatEvent { act, message, during: at(sent)..at(sent + 10) };
    let job = |state, reason: &str| (state, reason.to_owned());
    // Staff answer 1. Then 3 and 4 get one answer, and 5 is deleted.
    let chat = Chat {
        events: vec![
            event(ChatAct::CustomerWrites, 1, 0),
            event(ChatAct::StaffWrite, 2, 100),
            event(ChatAct::CustomerWrites, 3, 200),
            event(ChatAct::CustomerWrites, 4, 300),
            event(ChatAct::CustomerWrites, 5, 900),
            event(ChatAct::CustomerDeletes, 5, 950),
        ],
        pause: Some(at(250)..at(400)),
        sends: vec![CurrentSend { messages: vec![3, 4], claimed: at(500), begun: at(700)..at(710) }],
        jobs: [
            (1, job(JobState::Dismissed, "a member of staff answered it")),
            (3, job(JobState::Completed, "")),
            (4, job(JobState::Completed, "")),
            (5, job(JobState::Dismissed, "its sender deleted it")),
        ]
        .into(),
    };
    let (checker, history) = ("turns_follow_their_conversation", History { chats: [(0, chat)].into(), ..sound() });
    assert_eq!(super::all(&history), [""; 0]);

    let caught = |words, damage: &dyn Fn(&mut Chat)| {
        assert_caught_in(history.clone(), checker, words, |history| damage(history.chats.get_mut(&0).unwrap()));
    };
    caught("has no job", &|chat| _ = chat.jobs.remove(&4));
    caught("answered 2 times", &|chat| chat.sends.push(chat.sends[0].clone()));
    caught("never answered", &|chat| _ = chat.sends[0].messages.pop());
    caught("did not end", &|chat| _ = chat.jobs.insert(5, job(JobState::Waiting, "")));
    caught("no true reason", &|chat| {
        _ = chat.jobs.insert(5, job(JobState::Dismissed, "a member of staff answered it"))
    });
    caught("no true reason", &|chat| _ = chat.jobs.insert(1, job(JobState::Dismissed, "")));
    caught("dead though", &|chat| _ = chat.jobs.insert(3, job(JobState::Dead, "")));
    caught("staff had answered", &|chat| chat.events.push(event(ChatAct::StaffWrite, 6, 600)));
    caught("was paused", &|chat| chat.pause = Some(at(600)..at(800)));
    caught("written again", &|chat| chat.events[4].during = at(600)..at(610));
    caught("were deleted", &|chat| {
        chat.events.extend([3, 4].map(|message| event(ChatAct::CustomerDeletes, message, 400)))
    });
}

#[test]
fn repeated_reordered_lost_and_unrecorded_parts_are_caught() {
    let ids = |ids: &[&str]| Vec::from_iter(ids.iter().map(|id| id.to_string()));
    let reply = |decisions, attempt, handed| Submitted { decisions: ids(decisions), attempt, pieces: 3, handed };
    let part = |reply, pieces: &[usize], id, when| Part {
        pieces: pieces.iter().map(|piece| (reply, *piece)).collect(),
        ids: ids(&[id]),
        at: at(when),
    };
    // The first reply is dropped as stale, and the second is sent. A part of the third is released, and is in doubt again.
    let customer = Customer {
        questions: 3,
        replies: vec![
            reply(&["a"], 1, Handed::Taken),
            reply(&["a", "b"], 2, Handed::Taken),
            reply(&["c"], 1, Handed::Taken),
        ],
        parts: vec![part(1, &[0], "1", 10), part(1, &[1, 2], "2", 20), part(2, &[0], "3", 30), part(2, &[0], "4", 50)],
        resolutions: vec![(ReviewAction::Release, ids(&["c"]), at(40))],
        jobs: ids(&["a", "b", "c"])
            .into_iter()
            .zip([JobState::Completed, JobState::Completed, JobState::InReview])
            .collect(),
        open_reviews: vec![ids(&["c"])],
        own_messages: ids(&["1", "2"]).into_iter().map(|id| (id, Author::Bot)).collect(),
        ..Customer::new(Kind::Telegram)
    };
    let checker = "turns_are_sent_once";
    let history = History { customers: [(0, customer)].into(), replies_had_time: true, ..sound() };
    assert_eq!(super::all(&history), [""; 0]);

    let caught = |words, damage: &dyn Fn(&mut Customer)| {
        assert_caught_in(history.clone(), checker, words, |history| damage(history.customers.get_mut(&0).unwrap()));
    };
    let end_as = |state| move |customer: &mut Customer| _ = customer.jobs.insert("b".into(), state);
    caught("no release", &|customer| customer.resolutions.clear());
    caught("no release", &|customer| customer.resolutions[0].2 = at(60));
    caught("no release", &|customer| customer.parts.push(part(1, &[1, 2], "5", 60)));
    caught("no release", &|customer| customer.parts.push(part(2, &[0], "5", 60)));
    caught("out of order", &|customer| customer.parts.swap(0, 1));
    caught("out of order", &|customer| customer.parts[1].pieces[1].1 = 1);
    caught("was stale", &|customer| customer.replies[1].handed = Handed::Stale);
    caught("got 2 replies", &|customer| customer.parts.push(part(0, &[0], "5", 5)));
    caught("to a worker again", &|customer| customer.replies.push(reply(&["c"], 2, Handed::TooLate)));
    caught("no reply that was seen whole", &|customer| _ = customer.parts[1].pieces.pop());
    caught("have 3 jobs", &|customer| customer.questions += 1);
    caught("did not end", &end_as(JobState::Sending));
    caught("was seen whole", &end_as(JobState::Dead));
    caught("by nobody", &end_as(JobState::Dismissed));
    caught("0 open reviews", &|customer| customer.open_reviews.clear());
    caught("2 open reviews", &|customer| customer.open_reviews.extend_from_within(..));
    caught("two messages", &|customer| customer.own_messages.extend_from_within(..1));
    caught("never seen", &|customer| customer.own_messages.push(("9".into(), Author::Bot)));
    caught("no message of the bot", &|customer| _ = customer.own_messages.pop());
    caught("no message of the bot", &|customer| customer.own_messages[0].1 = Author::Staff);
    assert_caught(checker, "refused a call", |history| history.refused_calls.push("too long".into()));
}
