//! What deliveries say, and the message that they add up to. Nothing here reads a clock, a database or the network.

mod attachment;
mod delivery;
mod details;
mod download;
mod fact;
mod gap;
mod header;
mod inline;
mod kind;
mod layers;
mod merged;
mod mime;
mod missed;
mod pace;
mod parsed;
mod party;
mod people;
mod reason;
mod reply;
mod sent;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use attachment::{Attachment, State};
pub(crate) use delivery::{Delivery, Effect, Hold, Incoming, ItemOutcome, Outcome};
pub(crate) use details::{Author, Choice, Contact, Location};
pub(crate) use download::{AttemptResult, Chat, ClaimedDownload, DownloadQueue, FinishedAttempt};
pub(crate) use fact::{Change, Content, Fact, File, Layer, Link, Place, Rank, Tier};
pub(crate) use gap::{GAP_KEPT_FOR, Gap, KnownAccounts, Obstacle, Period};
pub(crate) use header::AlbumHeader;
pub(crate) use inline::InlineFile;
pub(crate) use kind::MessageKind;
pub(crate) use merged::{Message, Receipt, TooLarge};
pub(crate) use missed::{LastOutbound, MISSED_WITHIN, Sent};
pub(crate) use pace::Pace;
pub(crate) use parsed::{ForwardQueue, Item, MOST_ITEMS, Mention, ParsedBody, Removal, RemovalOf, Skip};
pub(crate) use party::{HashedParty, Namesake, Party};
pub(crate) use people::{KnownPerson, People, PersonChange, Sighting};
pub(crate) use reason::Reason;
pub(crate) use reply::{Mark, NotSent, Part, Piece, ReplyFile, SendOutcome, SendStatus};
pub(crate) use sent::{Envelope, FinishedTry, SentMessage, echo_key, evidence_in, files_of, time_of_reply};
pub(crate) use stored::Stored;
