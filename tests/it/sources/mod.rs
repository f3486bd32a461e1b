//! Meta, Twilio, Evolution, WAHA and the generic kind, from their webhooks to jobs with files.

mod commands;
mod content;
mod evolution;
mod generic;
mod meta;
mod twilio;
mod waha;

use crate::support::{Database, Deployment, files::DOWNLOADS, sources, stub::Stub, work::consumer};

/// A deployment with the consumer `bot`, whose sources get their files from `api`.
async fn deploy(database: Database, api: &Stub) -> Deployment {
    Deployment::running(database, &[DOWNLOADS, &consumer("bot", &[]), &sources::setting("acme", &api.url)].concat())
        .await
}

/// An API that refuses every credential.
async fn closed_api() -> Stub {
    Stub::start(async |_| axum::response::IntoResponse::into_response(axum::http::StatusCode::UNAUTHORIZED)).await
}
