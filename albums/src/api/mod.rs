//! The public gRPC API.

mod album_service;
mod auth;
mod error;
mod lists;
mod queue_service;
mod request;
mod work_service;

use std::sync::Arc;

use albumd_platform::{media::MediaStore, tasks::Tasks};
pub(crate) use auth::{Authenticator, Grant, bearer};
pub(crate) use error::Error;

/// Implements every public service. The workspace comes with each request, from the [`Authenticator`].
#[derive(Clone)]
pub(crate) struct Api {
    pub store: Arc<MediaStore>,
    pub tasks: Tasks,
}
