//! The settings by which albums are decided.

use std::time::Duration;

use albumd_proto::v1::DecisionKind;
use serde::Deserialize;

/// How long a workspace's albums wait, and what their late children get.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    /// The silence after which an album with no usable total is decided.
    pub quiet_period: Duration,
    /// The silence after which an album short of its total is decided.
    pub missing_wait: Duration,
    /// The longest that a child waits, however steadily siblings come.
    pub max_wait: Duration,
    /// The kind of every decision after an album's first.
    pub late_items: LateItems,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            quiet_period: Duration::from_secs(2),
            missing_wait: Duration::from_secs(30),
            max_wait: Duration::from_secs(120),
            late_items: LateItems::Supplement,
        }
    }
}

/// What happens to children that come after their album's first decision.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum LateItems {
    /// They are analysed too, without a second response.
    Supplement,
    /// Only the display changes.
    Refresh,
    /// A person looks at them.
    Review,
}

impl From<LateItems> for DecisionKind {
    fn from(late: LateItems) -> Self {
        match late {
            LateItems::Supplement => Self::Supplement,
            LateItems::Refresh => Self::Refresh,
            LateItems::Review => Self::Review,
        }
    }
}
