//! The albums service's part of a stored workspace.

use albumd_platform::{
    settings::{Keys, Part, Snapshot},
    time::Time,
};
use albumd_proto::relay::v1::StoredWorkspace;
use anyhow::ensure;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::settings::{Settings, SharedConsumers, WorkspaceSettings, hash_of_token};

/// What intake has said of its own part, which this service does not read.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct OfIntake {
    pub shown: Map<String, Value>,
    pub routes: Vec<String>,
}

/// Adds the stored workspaces to the settings of the files, and gives their keys. It fails if the two cannot go together.
pub(crate) fn add_stored(settings: &mut Settings, snapshot: &Snapshot) -> anyhow::Result<Keys> {
    let keys = Keys::new(&settings.settings_keys)?;
    let read = |record: &_| read_stored(&keys, record, &settings.shared_consumers);
    let (served, unserved) = snapshot.read_beside(&keys, settings.workspaces.keys(), read)?;
    // A file may have taken a name that the API has deleted.
    for (name, workspace) in &mut settings.workspaces {
        workspace.last_deletion = Time(snapshot.workspaces.get(name).map_or(0, |it| it.record.last_deletion));
    }
    settings.workspaces.extend(served);
    settings.unserved = unserved;
    settings.check_tokens().map(|()| keys)
}

/// Decrypts a workspace, and reads it by the same rules as one in a file.
pub fn read_stored(
    keys: &Keys,
    record: &StoredWorkspace,
    shared: &SharedConsumers,
) -> anyhow::Result<WorkspaceSettings> {
    let settings = read_part(&record.name, &Part::open(keys, &record.name, &record.for_albums)?, shared)?;
    Ok(WorkspaceSettings { deleted_at: Time(record.deleted_at), last_deletion: Time(record.last_deletion), ..settings })
}

pub(super) fn read_part(name: &str, part: &Part, shared: &SharedConsumers) -> anyhow::Result<WorkspaceSettings> {
    let settings = WorkspaceSettings::read(&format!("workspaces.{name}"), part.table()?, shared)?;
    // Otherwise a customer's server would get pushes that are signed with the shared consumer's secret.
    for (consumer, own) in part.settings.get("consumers").and_then(Value::as_object).into_iter().flatten() {
        ensure!(
            own.get("push_url").is_none() || own.get("push_secrets").is_some(),
            "workspaces.{name}.consumers.{consumer}.push_secrets: a push_url of its own needs these of its own"
        );
    }
    let (shown, routes) = shown_of(part);
    Ok(WorkspaceSettings { shown, routes, is_stored: true, ..settings })
}

/// See [`WorkspaceSettings::shown`] and [`WorkspaceSettings::routes`]. The settings need not be valid.
pub(super) fn shown_of(part: &Part) -> (String, Vec<String>) {
    let OfIntake { mut shown, routes } = OfIntake::deserialize(&part.notes).unwrap_or_default();
    shown.extend(part.shown(WorkspaceSettings::is_secret));
    (Value::from(shown).to_string(), routes)
}

/// A token is only ever compared, so only its hash is kept.
pub(super) fn stored_form(path: &[&str], secret: &str) -> anyhow::Result<String> {
    if !WorkspaceSettings::is_tokens(path) {
        return Ok(secret.into());
    }
    let token = secret.trim_matches(['\r', '\n']);
    ensure!(
        !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic()),
        "a token is visible ASCII, with no spaces"
    );
    Ok(hex::encode(hash_of_token(token)))
}
