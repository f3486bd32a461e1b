//! Jobs as HTTP requests, for a consumer that has a `push_url`.

mod answer;
mod client;
mod endpoint;
mod pusher;

pub(crate) use endpoint::PushSettings;
pub(crate) use pusher::Pusher;
