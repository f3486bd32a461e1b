//! Creating a workspace, or replacing its settings.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{
    names::WorkspaceName,
    settings::{KEYS_OF_INTAKE, Part, Snapshot},
};
use albumd_proto::relay::v1::{CheckQuestion, CheckedSettings, StoredWorkspace, question::About};
use serde_json::{Map, Value};

use super::{
    catalog::Catalog,
    stored_settings::{OfIntake, read_part, stored_form},
};
use crate::{
    error::Error,
    intake_client,
    rules::jobs::Conflict,
    settings::{Settings, WorkspaceSettings, hash_of_token, holders_of},
};

const LARGEST_SETTINGS: usize = 64 << 10;

/// Of sources, and of consumers.
const MOST_TABLES: usize = 32;

/// Intake may have to ask each source's provider.
const TIME_TO_ADOPT: Duration = Duration::from_secs(25);

impl Catalog {
    /// Returns intake's warnings once both services run by the settings.
    pub(crate) async fn put(&self, name: &WorkspaceName, mut given: Map<String, Value>) -> Result<Vec<String>, Error> {
        check_size(&given)?;
        let snapshot = self.open_to_change(name).await?;
        let earlier = record_of(&snapshot, name)?;
        let (keys, settings) = (self.stored.keys.get(), self.settings.get());
        let invalid = |error: anyhow::Error| Error::Invalid("settings", error.to_string());
        let unusable = |error: anyhow::Error| Error::Conflict(Conflict::NoSettingsKey, error.to_string());

        let of_intake = Map::from_iter(KEYS_OF_INTAKE.iter().filter_map(|key| given.remove_entry(*key)));
        let mut part = Part::open(&keys, name, &earlier.for_albums).map_err(unusable)?;
        let in_workspace = |error| invalid(anyhow::anyhow!("workspaces.{name}.{error}"));
        part.replace(given, WorkspaceSettings::is_secret, stored_form).map_err(in_workspace)?;
        let own = read_part(name, &part, &settings.shared_consumers).map_err(invalid)?;
        holders_of(own.token_lists().map(|(key, tokens)| (format!("workspaces.{name}.{key}"), tokens)))
            .map_err(invalid)?;
        own.check_addresses(name, &settings.allow_networks).map_err(invalid)?;

        let question =
            CheckQuestion { settings: Value::from(of_intake).to_string(), earlier: earlier.for_intake.clone() };
        let answer = self.ask_intake(name, About::Check(question), intake_client::TIMEOUT).await?;
        let CheckedSettings { for_intake, shown, routes, version } =
            answer.checked.ok_or(Error::Invalid("settings", answer.refusal))?;
        // This database may have been restored, and have yet to get back a deletion that the new version must not hide.
        if version > earlier.version {
            return Err(Error::ChangedMeanwhile);
        }
        // This service must be able to encrypt intake's part again when the keys rotate.
        keys.open(name, &for_intake)
            .map_err(|_| unusable(anyhow::anyhow!("settings_keys: intake's first is not among them")))?;
        let shown = serde_json::from_str(&shown).map_err(|_| Error::Bug)?;
        part.notes = serde_json::to_value(OfIntake { shown, routes }).map_err(|_| Error::Bug)?;
        let for_albums = part.seal(&keys, name).map_err(unusable)?;

        let committed = self.commit(name, |snapshot, version| {
            // Its placeholders stand for the secrets of the version that it began with.
            if record_of(snapshot, name)?.version != earlier.version {
                return Err(Error::ChangedMeanwhile);
            }
            check_tokens_are_free(name, &own, &self.settings.get())?;
            let (name, for_albums, for_intake) = (name.to_string(), for_albums.clone(), for_intake.clone());
            Ok(Some(StoredWorkspace { name, version, for_albums, for_intake, ..earlier }))
        });
        let record = committed.await?.ok_or(Error::Bug)?;
        let adopted = self.ask_intake(name, About::Adopt(record), TIME_TO_ADOPT).await;
        Ok(adopted.map_err(|_| Error::IntakeBehind)?.warnings)
    }
}

/// An empty record stands for a name that is new.
fn record_of(snapshot: &Snapshot, name: &WorkspaceName) -> Result<StoredWorkspace, Error> {
    match snapshot.workspaces.get(name) {
        Some(stored) if stored.needs_purge() => {
            Err(Error::Conflict(Conflict::BeingDeleted, format!("the workspace {name} is still being deleted")))
        }
        stored => Ok(stored.map(|stored| stored.record.clone()).unwrap_or_default()),
    }
}

fn check_size(given: &Map<String, Value>) -> Result<(), Error> {
    let has_too_many =
        |key: &&str| given.get(*key).and_then(Value::as_object).is_some_and(|all| all.len() > MOST_TABLES);
    if let Some(key) = ["sources", "consumers"].into_iter().find(has_too_many) {
        return Err(Error::Invalid("settings", format!("a workspace may have {MOST_TABLES} {key}")));
    }
    match serde_json::to_string(given).is_ok_and(|json| json.len() <= LARGEST_SETTINGS) {
        true => Ok(()),
        false => Err(Error::Invalid("settings", "they are larger than 64 KiB as JSON".into())),
    }
}

/// The error does not say who has the token, since the caller may pass it on to a customer.
fn check_tokens_are_free(name: &WorkspaceName, own: &WorkspaceSettings, settings: &Settings) -> Result<(), Error> {
    let wanted = HashMap::<_, _>::from_iter(own.all_hashes());
    let shared =
        settings.shared_token_lists().flat_map(|(_, tokens)| tokens.iter().map(|it| hash_of_token(it.expose())));
    let others = settings.workspaces.iter().filter(|(other, _)| *other != name);
    let mut taken = shared.chain(others.flat_map(|(_, other)| other.all_hashes().map(|(hash, _)| hash)));
    match taken.find_map(|hash| wanted.get(&hash)) {
        Some(key) => Err(Error::Invalid("settings", format!("workspaces.{name}.{key}: a token is in use already"))),
        None => Ok(()),
    }
}
