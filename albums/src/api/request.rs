//! Reading the fields of requests. Each error names its field.

use std::{str::FromStr, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;
use serde::{Serialize, de::DeserializeOwned};

use super::Error;
use crate::signing;

/// An id of a `thing`. Ids are opaque, so one that albumd cannot have given out is simply not found.
pub(super) fn id<T: FromStr>(field: &'static str, text: &str, thing: &'static str) -> Result<T, Error> {
    match text.trim() {
        "" => Err(Error::Invalid(field, "it is missing".into())),
        text => text.parse().map_err(|_| Error::NotFound(thing)),
    }
}

pub(super) fn duration(
    field: &'static str,
    given: Option<prost_types::Duration>,
    most: Duration,
) -> Result<Option<Duration>, Error> {
    // prost's own conversion overflows on the most negative value.
    let check = |prost_types::Duration { seconds, nanos }| {
        let (Ok(seconds), Ok(nanos)) = (seconds.try_into(), nanos.try_into()) else {
            return Err(Error::Invalid(field, "it is negative".into()));
        };
        let length = Duration::from_secs(seconds) + Duration::from_nanos(nanos);
        let too_long = || Error::Invalid(field, format!("it is longer than {} seconds", most.as_secs()));
        (length <= most).then_some(length).ok_or_else(too_long)
    };
    given.map(check).transpose()
}

/// As [`duration`], where zero makes no sense.
pub(super) fn lifetime(
    field: &'static str,
    given: Option<prost_types::Duration>,
    default: Duration,
    most: Duration,
) -> Result<Duration, Error> {
    let length = duration(field, given, most)?.unwrap_or(default);
    if length.is_zero() { Err(Error::Invalid(field, "it is zero".into())) } else { Ok(length) }
}

pub(super) fn count(field: &'static str, given: i32) -> Result<usize, Error> {
    given.try_into().map_err(|_| Error::Invalid(field, "it is negative".into()))
}

pub(super) fn choice<T: TryFrom<i32>>(field: &'static str, given: i32) -> Result<T, Error> {
    given.try_into().map_err(|_| Error::Invalid(field, format!("{given} is not a value that this version knows")))
}

pub(super) fn times(range: Option<pb::TimeRange>) -> (Option<Time>, Option<Time>) {
    let range = range.unwrap_or_default();
    (range.since.map(Into::into), range.until.map(Into::into))
}

/// Where a list goes on from, and for how long.
pub(super) struct Paging<'a, T> {
    workspace: &'a str,
    list: &'static str,
    pub size: usize,
    /// What the previous page left.
    pub state: Option<T>,
}

impl<'a, T: Serialize + DeserializeOwned> Paging<'a, T> {
    pub(super) fn new(workspace: &'a str, list: &'static str, size: i32, token: &str) -> Result<Self, Error> {
        let foreign = || Error::Invalid("page_token", "it is not from this list in this workspace".into());
        let state =
            (!token.is_empty()).then(|| signing::unpack(workspace, list, token).ok_or_else(foreign)).transpose()?;
        let size = match count("page_size", size)? {
            0 => 50,
            size => size.min(500),
        };
        Ok(Self { workspace, list, size, state })
    }

    /// How many rows to ask for: one more than fit, to see whether the list goes on.
    pub(super) fn limit(&self) -> usize {
        self.size + 1
    }

    /// Cuts `rows` to a page, and returns the token for the next. `is_cut` says that some were left out already.
    pub(super) fn finish<R>(&self, rows: &mut Vec<R>, is_cut: bool, state: impl FnOnce(&R) -> T) -> String {
        let goes_on = is_cut || rows.len() > self.size;
        rows.truncate(self.size);
        rows.last()
            .filter(|_| goes_on)
            .map(|last| signing::pack(self.workspace, self.list, state(last)))
            .unwrap_or_default()
    }
}
