//! Stored files over plain HTTP, behind signed URLs that expire.

mod content_headers;
mod route;

pub(crate) use route::router;
