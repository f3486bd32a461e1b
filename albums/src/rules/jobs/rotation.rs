//! The order in which a shared consumer's workers take jobs from workspaces.

use std::collections::{HashMap, HashSet, VecDeque};

use albumd_platform::names::WorkspaceName;

/// The most workspaces that one claim asks at once.
const MOST_ASKED: usize = 128;

/// The workspaces that may have ready jobs. Each is in it once, however many it has, and goes to the back when it is
/// added again.
#[derive(Default)]
pub(crate) struct Rotation {
    order: VecDeque<WorkspaceName>,
    members: HashSet<WorkspaceName>,
    /// The workspaces that get no turn at present, with the number of reasons for that.
    suspended: HashMap<WorkspaceName, usize>,
    /// Those of them whose turn has come meanwhile.
    passed_over: HashSet<WorkspaceName>,
}

impl Rotation {
    pub(crate) fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub(crate) fn add(&mut self, workspace: &WorkspaceName) {
        if self.suspended.contains_key(workspace) {
            self.passed_over.insert(workspace.clone());
        } else if self.members.insert(workspace.clone()) {
            self.order.push_back(workspace.clone());
        }
    }

    pub(crate) fn suspend(&mut self, workspace: &WorkspaceName) {
        *self.suspended.entry(workspace.clone()).or_default() += 1;
    }

    /// Undoes one [`Self::suspend`].
    pub(crate) fn resume(&mut self, workspace: &WorkspaceName) {
        match self.suspended.get_mut(workspace) {
            Some(reasons @ 2..) => *reasons -= 1,
            _ => drop(self.suspended.remove(workspace)),
        }
        if self.passed_over.remove(workspace) {
            self.add(workspace);
        }
    }

    /// Takes out the next workspaces, and shares `jobs` evenly among them. One that `find` does not find is dropped.
    pub(crate) fn take<T>(&mut self, jobs: usize, find: impl Fn(&WorkspaceName) -> Option<T>) -> Vec<(T, usize)> {
        let mut next = Vec::new();
        while next.len() < jobs.min(MOST_ASKED)
            && let Some(workspace) = self.order.pop_front()
        {
            self.members.remove(&workspace);
            match self.suspended.contains_key(&workspace) {
                true => drop(self.passed_over.insert(workspace)),
                false => next.extend(find(&workspace)),
            }
        }
        let count = next.len();
        next.into_iter().enumerate().map(|(index, found)| (found, (jobs + index) / count)).collect()
    }
}
