//! Reading the fields of requests. Each error names its field.

use std::{ops::Range, str::FromStr, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use crate::error::Error;

const LONGEST_NOTE: usize = 1000;

/// The id of a `thing`. Ids are opaque, so one that albumd cannot have given out is simply not found.
pub(super) fn id<T: FromStr>(field: &'static str, text: &str, thing: &'static str) -> Result<T, Error> {
    match text.trim() {
        "" => Err(Error::Invalid(field, "it is missing".into())),
        text => text.parse().map_err(|_| Error::NotFound(thing)),
    }
}

pub(super) fn duration(
    field: &'static str,
    given: Option<prost_types::Duration>,
    longest: Duration,
) -> Result<Option<Duration>, Error> {
    let Some(prost_types::Duration { seconds, nanos }) = given else { return Ok(None) };
    // prost's own conversion is not used, because it overflows on the most negative value.
    let (Ok(seconds), Ok(nanos)) = (seconds.try_into(), nanos.try_into()) else {
        return Err(Error::Invalid(field, "it is negative".into()));
    };
    let length = Duration::from_secs(seconds) + Duration::from_nanos(nanos);
    if length > longest {
        return Err(Error::Invalid(field, format!("it is longer than {} seconds", longest.as_secs())));
    }
    Ok(Some(length))
}

/// A [`duration`] that has a default and must not be zero.
pub(super) fn lifetime(
    field: &'static str,
    given: Option<prost_types::Duration>,
    default: Duration,
    longest: Duration,
) -> Result<Duration, Error> {
    let length = duration(field, given, longest)?.unwrap_or(default);
    if length.is_zero() { Err(Error::Invalid(field, "it is zero".into())) } else { Ok(length) }
}

/// Checks that a scope names one conversation.
pub(super) fn whole_scope(given: Option<&pb::Scope>) -> Result<(), Error> {
    let pb::Scope { provider, account_id, conversation_id } = given.cloned().unwrap_or_default();
    let parts = [("provider", provider), ("account_id", account_id), ("conversation_id", conversation_id)];
    match parts.iter().find(|(_, value)| value.is_empty()) {
        Some((name, _)) => Err(Error::Invalid("scope", format!("it must name one conversation, and lacks its {name}"))),
        None => Ok(()),
    }
}

pub(super) fn count(field: &'static str, given: i32) -> Result<usize, Error> {
    given.try_into().map_err(|_| Error::Invalid(field, "it is negative".into()))
}

/// The value of a protobuf enum.
pub(super) fn choice<T: TryFrom<i32>>(field: &'static str, given: i32) -> Result<T, Error> {
    given.try_into().map_err(|_| Error::Invalid(field, format!("{given} is not a value that this version knows")))
}

pub(super) fn times(given: Option<pb::TimeRange>) -> Range<Time> {
    let pb::TimeRange { since, until } = given.unwrap_or_default();
    since.map_or(Time(i64::MIN), Into::into)..until.map_or(Time(i64::MAX), Into::into)
}

/// An operator's note.
pub(super) fn note(given: &str) -> Result<&str, Error> {
    match given.chars().nth(LONGEST_NOTE) {
        Some(_) => Err(Error::Invalid("note", format!("it is longer than {LONGEST_NOTE} characters"))),
        None => Ok(given),
    }
}

/// The filter of a call that changes all that matches. One that was forgotten must not match everything.
pub(super) fn filter<T>(given: Option<T>) -> Result<T, Error> {
    given.ok_or_else(|| Error::Invalid("filter", "it is missing; an empty one matches everything".into()))
}
