//! The promises about what each client gets to see.

use std::collections::{HashMap, HashSet};

use super::{Evidence, promise};
use crate::faults::history::{Bookmark, Change, Owner, PoolJob, Shown, Trespass, Viewer, Watch};

/// What two readings of one feed entry agree on.
fn entry(change: &Change) -> (&str, Option<&str>) {
    (&change.subject, change.decision.as_ref().map(|decision| &*decision.id))
}

/// Each watch is ordered, unique and gapless across every resumption, and its bookmarks are true.
pub(super) fn watches_are_faithful(evidence: &Evidence) -> Result<(), String> {
    for Watch { workspace, viewer, changes, bookmarks } in &evidence.history.watches {
        let name = format!("the {viewer:?} watch of {workspace}");
        let wants =
            |shown: &Shown| shown.key.workspace == *workspace && (*viewer != Viewer::Scoped || shown.key.is_in_scope());

        let replays = evidence.history.watches(Viewer::Replay).flat_map(|replay| &replay.changes);
        let feed = Vec::from_iter(replays.filter(|change| wants(&change.messages[0])));
        for nth in 0..feed.len().max(changes.len()) {
            let (got, due) = (changes.get(nth).map(entry), feed.get(nth).copied().map(entry));
            promise!(got == due, "change {nth} of {name} is {got:?}, where the feed has {due:?}");
        }

        let mut versions = HashMap::new();
        for Shown { key, version, .. } in changes.iter().flat_map(|change| &change.messages) {
            promise!(versions.insert(key, version) <= Some(version), "{name} went back to an older {key}");
        }
        for Shown { key, version, .. } in
            evidence.history.messages.iter().map(|message| &message.shown).filter(|shown| wants(shown))
        {
            promise!(versions.get(key) == Some(&version), "{name} never showed the last change of {key}");
        }

        for Bookmark { cursor, after, resumes_with } in bookmarks {
            let is_true = resumes_with.as_ref().is_none_or(|next| changes.get(*after).map(entry) == Some(entry(next)));
            promise!(is_true, "{name} had {after} changes at the bookmark {cursor}, which is somewhere else");
        }
    }
    Ok(())
}

/// Nothing crosses a workspace or a token's scope.
pub(super) fn nothing_crosses_a_boundary(evidence: &Evidence) -> Result<(), String> {
    let mut owned = HashSet::new();
    for message in &evidence.history.messages {
        let (workspace, text) = (message.shown.key.workspace, &message.content.text);
        promise!(text.is_empty() || text.starts_with(workspace), "{workspace} lists {text:?}");
        owned.extend([(workspace, &message.id), (workspace, &message.album_id)]);
    }
    for Watch { workspace, viewer, changes, .. } in &evidence.history.watches {
        for Change { subject, messages, .. } in changes {
            promise!(owned.contains(&(workspace, subject)), "a watcher of {workspace} saw {subject}");
            let is_allowed = *viewer != Viewer::Scoped || messages.iter().all(|shown| shown.key.is_in_scope());
            promise!(is_allowed, "a scoped token of {workspace} saw {subject}");
        }
    }
    for lease in &evidence.history.leases {
        let is_own = lease.decision.message_ids.iter().all(|id| owned.contains(&(lease.workspace, id)));
        promise!(is_own, "a worker of {} got {}", lease.workspace, lease.decision.id);
    }
    for Owner { name, sent, listed } in &evidence.history.owners {
        let foreign = listed.iter().find(|text| !sent.contains(text));
        promise!(foreign.is_none(), "{name} lists {foreign:?}");
    }
    for PoolJob { workspace, text, .. } in &evidence.history.pool_jobs {
        promise!(text.starts_with(workspace), "the pool got {text:?} as a job of {workspace}");
    }
    for Trespass { call, answer, refusals } in &evidence.history.trespasses {
        promise!(refusals.contains(answer), "{call} of what is not the caller's was answered with {answer:?}");
    }
    Ok(())
}
