//! The public gRPC services. A handler checks its caller and its fields, makes one call, and shows the result.

mod admin_service;
mod album_service;
mod erase;
mod fields;
mod jobs;
mod lists;
mod media_retry;
mod paging;
mod provider_ids;
mod queue_service;
mod reviews;
mod status_service;
mod streams;
mod work_service;
