//! What every kind's [`Sending`](super::sending::Sending) is written with.

mod answer;
mod body;
mod limits;
mod mark;
mod members;
mod request;
mod split;

pub(crate) use answer::Answer;
pub(crate) use body::{JsonWithFiles, form_with};
pub(crate) use limits::{
    ANY, AUDIO, FileRule, GATEWAY_FILES, JPEG_OR_PNG, Limits, MB, MP4, alone, grouped, require_file_urls,
};
pub(crate) use members::merge;
pub(crate) use request::Request;
pub(crate) use split::TextLimit;
