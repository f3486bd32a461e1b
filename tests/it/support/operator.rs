//! Workspaces that come and go through the API, as an operator sees them.

use albumd_proto::v1 as pb;
use serde_json::{Value, json};
use tonic::{Code, Status};

use super::{Client, Database, Deployment, eventually, payloads::SECRET, token};

pub(crate) const KEY: &str = "settings-key-0123456789abcdef0123456789";

/// The top-level settings that switch the API on.
pub(crate) const ADMIN: &str = "
    operator_tokens = 'token-every-operator'
    settings_keys = 'settings-key-0123456789abcdef0123456789'
";

/// The settings of a workspace with the source `wa` and this owner's reader.
pub(crate) fn shop(owner: &str) -> Value {
    let source = json!({ "kind": "unifyport", "secrets": [SECRET] });
    json!({ "tokens": [token(owner, "reader")], "download_media": false, "sources": { "wa": source } })
}

impl Deployment {
    /// Starts both services with no workspace in the file, so that a put can have the stand-in's only bot.
    pub(crate) async fn without_files(database: Database, overrides: &str) -> Self {
        let mut albumd = Self::new(database, overrides);
        albumd.config.remove("workspaces");
        albumd.start("albums").await;
        albumd.start("intake").await;
        albumd
    }

    pub(crate) fn operator(&self) -> Client {
        Client::new(self.albums_port, &token("every", "operator"))
    }

    pub(crate) fn reader_of(&self, owner: &str) -> Client {
        Client::new(self.albums_port, &token(owner, "reader"))
    }
}

impl Client {
    pub(crate) async fn put(&self, name: &str, settings: Value) -> Result<pb::PutWorkspaceResponse, Status> {
        let settings = Some(albumd_proto::settings_from_json(settings).unwrap());
        Ok(self.admin().put_workspace(pb::PutWorkspaceRequest { name: name.into(), settings }).await?.into_inner())
    }

    pub(crate) async fn workspace(&self, name: &str) -> Result<pb::Workspace, Status> {
        let found = self.admin().get_workspace(pb::GetWorkspaceRequest { name: name.into() }).await?;
        Ok(found.into_inner().workspace.unwrap())
    }

    pub(crate) async fn settings_of(&self, name: &str) -> Value {
        albumd_proto::settings_to_json(self.workspace(name).await.unwrap().settings.unwrap()).into()
    }

    pub(crate) async fn delete(&self, name: &str) -> Result<(), Status> {
        self.admin().delete_workspace(pb::DeleteWorkspaceRequest { name: name.into() }).await.map(drop)
    }

    pub(crate) async fn is_deleted(&self, name: &str) -> bool {
        self.workspace(name).await.is_err_and(|status| status.code() == Code::NotFound)
    }

    pub(crate) async fn await_deleted(&self, name: &str) {
        eventually("the workspace to go", async || self.is_deleted(name).await.then_some(())).await;
    }

    pub(crate) async fn browser_token(&self) -> Result<String, Status> {
        Ok(self.api().create_token(pb::CreateTokenRequest::default()).await?.into_inner().token)
    }
}
