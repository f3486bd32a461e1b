//! Jobs as HTTP requests, for a consumer that has a `push_url`.

mod answer;
mod endpoint;
mod pusher;

pub(crate) use pusher::Pusher;
