//! What recording a fixture and opening one have in common.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::since_format_2;
use crate::support::{
    Client, Deployment,
    bot_api::BotApi,
    files::DOWNLOADS,
    operator::ADMIN,
    payloads::{BOT_TOKEN, With},
    stub::Stub,
    token,
    work::consumer,
};

/// The stored links of pending files name this port, so the file host cannot take a free one.
pub(super) const FILE_PORT: u16 = 29_471;

pub(super) const KEEP_EVERYTHING: &str = "retention = { deliveries = 'forever', feed = 'forever' }\n";

/// What clients held when the release stopped. It is a fixture's `kept.json`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Kept {
    /// These two are from the workspace `acme`.
    pub cursor: String,
    pub page_token: String,
    /// These three are from the workspace `other`, whose clock stood decades ahead so that they do not expire.
    pub lease_id: String,
    pub browser_token: String,
    pub media_url: String,
    /// Of a send that had begun. Format 1 had none.
    pub sending_lease_id: Option<String>,
    /// Formats 1 and 2 had no workspace from the API.
    #[serde(default)]
    pub has_stored_workspace: bool,
}

pub(super) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/formats").join(name)
}

pub(super) fn copy(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-R").args([from, to]).status().unwrap().success());
}

pub(super) fn read<T: DeserializeOwned>(folder: &Path, name: &str) -> T {
    serde_json::from_slice(&fs::read(folder.join(name)).unwrap()).unwrap()
}

pub(super) async fn restore(albumd: &Deployment, folder: &Path) {
    copy(&folder.join("albumd-data"), albumd.folder());
    if let Some(url) = albumd.postgres_url() {
        let dump = AssertSqlSafe(fs::read_to_string(folder.join("dump.sql")).unwrap());
        sqlx::raw_sql(dump).execute(&mut PgConnection::connect(&url).await.unwrap()).await.unwrap();
    }
}

/// The configuration, given the Bot API and the existing bot that updates are forwarded to.
pub(super) fn settings(api: &BotApi, existing_bot: &Stub) -> String {
    let in_order = consumer("bot", &["ordered = true", "on_lease_expiry = 'review'", "media_wait = '100y'"]);
    let (api_url, bot_url, worker) = (&api.stub.url, &existing_bot.url, token("other", "bot"));
    let rest = format!(
        "media.max_attempts = 1000
        workspaces.acme.late_items = 'review'
        workspaces.acme.missing_wait = '1m'
        workspaces.acme.sources.bot = {{ api_url = '{api_url}', forward_url = '{bot_url}' }}
        workspaces.acme.sources.polled = {{ kind = 'telegram', mode = 'poll', bot_token = '{BOT_TOKEN}', api_url = '{api_url}' }}
        workspaces.other.download_media = true
        workspaces.other.sources.wa.tolerance = '100y'
        workspaces.other.consumers.bot = {{ tokens = ['{worker}'], ordered = true, turn_gap = '100ms' }}"
    );
    [ADMIN, DOWNLOADS, KEEP_EVERYTHING, &in_order, &since_format_2::settings(), &rest].concat()
}

/// A UnifyPort event in a conversation other than the usual one.
pub(super) fn in_chat(chat: &str, event: Value) -> Value {
    event.with("data.conversation.id", chat)
}

pub(super) fn client_of_other(albumd: &Deployment, holder: &str) -> Client {
    Client::new(albumd.albums_port, &token("other", holder))
}
