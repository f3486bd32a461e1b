//! Sending replies. The albums service keeps each reply and its progress, and asks here for one try at one part at a time.
//!
//! Nothing that a customer would see is written to a provider before the albums service has recorded the try as begun.

mod attempt;
mod chat;
mod draft;
mod files;
mod typing;
mod unneeded_files;

pub(crate) use attempt::{Asker, answer_about_part};
pub(crate) use files::Tools;
pub(crate) use typing::show_typing;
pub(crate) use unneeded_files::UnneededFiles;
