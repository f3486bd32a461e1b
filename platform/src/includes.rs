//! Telling a folder of settings that has gone from one that never had any.
//!
//! Each service records in its database what the files of each `include` pattern have settings for. A start that cannot
//! see the pattern's folder then knows which settings it lacks.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    db::{Db, Result, Rows},
    row, sql,
};

/// It stands for the keys that are outside any workspace. No workspace can have this name.
pub const SHARED: &str = "*";

/// For each `include` pattern, the workspaces that its files have settings for, or `None` if its folder is missing.
pub type Includes = BTreeMap<String, Option<BTreeSet<String>>>;

/// The workspaces that had settings in a folder which is missing now, each with that folder's pattern.
#[derive(Default)]
pub struct MissingSettings(BTreeMap<String, String>);

impl MissingSettings {
    /// The pattern whose missing folder had settings that apply to this workspace, or to [`SHARED`].
    pub fn pattern_for(&self, workspace: &str) -> Option<&String> {
        self.0.get(workspace).or_else(|| self.0.get(SHARED))
    }

    /// Records what the folders that exist have settings for, and finds what the others had.
    pub async fn find(db: &Db, includes: &Includes) -> Result<Self> {
        if includes.is_empty() {
            return Ok(Self::default());
        }
        let (mut tx, mut missing) = (db.write().await?, BTreeMap::new());
        for (pattern, workspaces) in includes {
            if let Some(workspaces) = workspaces {
                let rows = Rows::from_iter(workspaces.iter().map(|workspace| row![pattern, workspace]));
                tx.execute(sql!("DELETE FROM includes WHERE pattern = ?", pattern)).await?;
                tx.execute(sql!("INSERT INTO includes (pattern, workspace) ? ON CONFLICT DO NOTHING", rows)).await?;
            } else {
                let recorded = tx.all(sql!("SELECT workspace FROM includes WHERE pattern = ?", pattern)).await?;
                missing.extend(recorded.into_iter().map(|(workspace,)| (workspace, pattern.clone())));
            }
        }
        tx.commit().await?;
        Ok(Self(missing))
    }
}
