//! Loopback stand-ins for the sending side of every provider, written from the providers' documentation.
//!
//! Each refuses what its provider would, in that provider's words. They share one record of what customers have seen,
//! and one way to inject faults.
//!
//! ```ignore
//! let shop = Shop::open(Database::Sqlite, &Kind::ALL, "").await;
//! let chat = shop.chat(Kind::Line);
//! chat.says("Are you open?").await;
//! shop.bot.reply(&shop.turn(&chat).await, "Until six").await.unwrap();
//! assert_eq!(chat.await_texts(1).await, ["Until six"]);
//! ```

mod chat;
mod dialect;
mod evolution;
mod generic;
mod kind;
mod line;
mod messenger;
mod request;
mod server;
mod shop;
mod telegram;
mod twilio;
mod unifyport;
mod waha;
mod whatsapp;

pub(crate) use chat::{Chat, Fault, Seen};
pub(crate) use dialect::Report;
pub(crate) use kind::{Kind, Variant};
pub(crate) use server::Providers;
pub(crate) use shop::Shop;
