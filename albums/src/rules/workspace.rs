//! The part of a workspace's settings that the rules depend on.

use albumd_platform::names::WorkspaceName;

use super::{albums::Policy, jobs::Consumers};

pub(crate) struct WorkspaceRules {
    pub name: WorkspaceName,
    pub policy: Policy,
    pub consumers: Consumers,
}
