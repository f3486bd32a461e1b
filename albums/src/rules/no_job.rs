//! The reasons for which a decision makes no job.

use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

/// Why a decision made no job. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode, strum::Display, strum::FromRepr)]
#[cbor(index_only)]
#[repr(i32)]
#[expect(missing_docs)]
pub enum NoJob {
    #[n(1)]
    #[strum(to_string = "the account itself sent it")]
    Outbound = 1,
    #[n(2)]
    #[strum(to_string = "its sender had deleted it by the time of the decision")]
    Deleted = 2,
    #[n(3)]
    #[strum(to_string = "it was forwarded to the bot at forward_url")]
    Forwarded = 3,
    #[n(4)]
    #[strum(to_string = "it is a service message that nobody meant for the bot")]
    Notice = 4,
    #[n(5)]
    #[strum(to_string = "no consumer was configured for it at the time")]
    NoConsumer = 5,
    #[n(6)]
    #[strum(to_string = "no consumer had this kind of decision in its kinds")]
    KindNotTaken = 6,
    #[n(7)]
    #[strum(to_string = "the chats or the max_age of every consumer left it out")]
    Filtered = 7,
}

impl From<NoJob> for pb::NoJobReason {
    fn from(reason: NoJob) -> Self {
        match reason {
            NoJob::Outbound => Self::Outbound,
            NoJob::Deleted => Self::Deleted,
            NoJob::Forwarded => Self::Forwarded,
            NoJob::Notice => Self::Notice,
            NoJob::NoConsumer => Self::NoConsumer,
            NoJob::KindNotTaken => Self::KindNotTaken,
            NoJob::Filtered => Self::Filtered,
        }
    }
}
