//! The order in which a shared consumer serves workspaces.

use std::collections::{HashMap, HashSet};

use albumd_platform::names::WorkspaceName;
use proptest::{collection::vec, prelude::*};

use super::fixture::seeded;
use crate::rules::jobs::Rotation;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_workspace_has_a_second_turn_while_another_waits(steps in vec((vec(0..12_u8, 0..8), 1..8_usize), 0..50)) {
        let mut rotation = Rotation::default();
        // For each workspace that waits, those that have had a turn meanwhile.
        let mut waiting = HashMap::<WorkspaceName, HashSet<WorkspaceName>>::new();
        for (added, jobs) in steps {
            for workspace in added.iter().map(|number| WorkspaceName::from(number.to_string())) {
                rotation.add(&workspace);
                waiting.entry(workspace).or_default();
            }
            let shares = rotation.take(jobs, |name| Some(name.clone()));
            prop_assert_eq!(shares.len(), jobs.min(waiting.len()));
            prop_assert!(shares.is_empty() || shares.iter().map(|(_, share)| share).sum::<usize>() == jobs);
            for (workspace, share) in shares {
                prop_assert!(share > 0 && waiting.remove(&workspace).is_some());
                prop_assert!(waiting.values_mut().all(|served| served.insert(workspace.clone())));
            }
        }
    }
}

#[test]
fn a_workspace_has_no_turn_until_each_suspension_is_undone() {
    let (mut rotation, slow) = (Rotation::default(), WorkspaceName::from("slow"));
    rotation.add(&slow);
    rotation.suspend(&slow);
    rotation.suspend(&slow);
    for expected in [0, 1] {
        rotation.resume(&slow);
        assert_eq!(rotation.take(5, |_| Some(())).len(), expected);
    }
}
