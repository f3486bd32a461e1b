//! The promise about workspaces that come and go through the API.

use super::{Evidence, promise};
use crate::faults::{history::Owner, model::REUSED_NAMES};

/// A workspace keeps its messages through a change, the pool does each job once, and a deletion leaves no byte.
pub(super) fn workspaces_come_and_go(evidence: &Evidence) -> Result<(), String> {
    let history = evidence.history;
    for Owner { name, sent, listed } in &history.owners {
        for text in sent {
            let (times, completions) = (listed.iter().filter(|it| *it == text).count(), history.completions_of(text));
            promise!(times == 1, "{name} lists {text} {times} times");
            promise!(completions == 1, "the pool completed {text} {completions} times");
        }
    }
    for (words, place) in &history.traces {
        promise!(
            !REUSED_NAMES.iter().any(|name| words.starts_with(name)),
            "{words} was deleted and is still in {place}"
        );
    }
    Ok(())
}
