//! Cursors and page tokens.
//!
//! They grant nothing, so they need no secret and outlive a rotation. A checksum tells a damaged one, or one from
//! another workspace or list, from a good one.

use albumd_platform::{identity::digest, names::WorkspaceName};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Serialize, de::DeserializeOwned};

use crate::rules::feed::Cursor;

const CURSOR: &str = "cursor";

pub(crate) fn pack_cursor(workspace: &WorkspaceName, cursor: Cursor) -> String {
    pack(workspace, CURSOR, cursor)
}

pub(crate) fn unpack_cursor(workspace: &WorkspaceName, text: &str) -> Option<Cursor> {
    unpack(workspace, CURSOR, text)
}

pub(crate) fn pack(workspace: &WorkspaceName, purpose: &str, value: impl Serialize) -> String {
    pack_bytes(workspace, purpose, rmp_serde::to_vec(&value).expect("tokens hold only plain data"))
}

pub(crate) fn pack_bytes(workspace: &WorkspaceName, purpose: &str, mut bytes: Vec<u8>) -> String {
    bytes.extend(checksum(workspace, purpose, &bytes));
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) fn unpack<T: DeserializeOwned>(workspace: &WorkspaceName, purpose: &str, text: &str) -> Option<T> {
    let bytes = URL_SAFE_NO_PAD.decode(text.trim()).ok()?;
    let (value, _) = bytes.split_last_chunk().filter(|(value, sum)| **sum == checksum(workspace, purpose, value))?;
    rmp_serde::from_slice(value).ok()
}

fn checksum(workspace: &WorkspaceName, purpose: &str, value: &[u8]) -> [u8; 8] {
    digest(&[workspace.as_bytes(), purpose.as_bytes(), value])
}

#[cfg(test)]
mod tests {
    use albumd_platform::position::Position;

    use super::*;
    use crate::rules::feed::Epoch;

    #[test]
    fn a_value_unpacks_only_whole_and_where_it_came_from() {
        let acme = &"acme".into();
        let packed = pack(acme, "cursor", (1, 2));
        assert_eq!(unpack(acme, "cursor", &packed), Some((1, 2)));
        assert_eq!(unpack::<(i32, i32)>(&"other".into(), "cursor", &packed), None);
        assert!((0..packed.len()).all(|cut| unpack::<(i32, i32)>(acme, "cursor", &packed[..cut]).is_none()));
    }

    #[test]
    fn a_cursor_is_packed_as_two_numbers() {
        let acme = &"acme".into();
        assert_eq!(pack_cursor(acme, Cursor { epoch: Epoch(1), position: Position(2) }), pack(acme, "cursor", (1, 2)));
    }
}
