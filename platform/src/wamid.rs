//! The ids of the WhatsApp Cloud API, of which one message can have several.
//!
//! Such an id is Base64 around an address of the customer and a token. Meta spells it with the number in one delivery and
//! with the user id in the next, and only the token stays. It documents none of this, so any other form is opaque here.

use std::borrow::Cow;

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT},
};

use crate::identity::number_in;

const PREFIX: &str = "wamid.";

/// The byte that says which kind of address comes before it.
const NUMBER: u8 = 0x02;
const USER_ID: u8 = 0x14;

/// The bytes that follow the kind of address, and the token among them.
fn ending(id: &str) -> Option<(Vec<u8>, String)> {
    let bytes = STANDARD_PAD_INDIFFERENT.decode(id.strip_prefix(PREFIX)?).ok()?;
    let [0x1c, 0x18, address_length, rest @ ..] = &bytes[..] else { return None };
    let [0x15, _kind, ending @ ..] = rest.get(usize::from(*address_length)..)? else { return None };
    let [0x00, _direction, 0x18, length, token @ .., 0x00] = ending else { return None };
    let token = str::from_utf8(token).ok().filter(|token| !token.is_empty() && token.len() == usize::from(*length))?;
    Some((ending.into(), token.into()))
}

/// What every spelling of a provider's id has in common. For any but a `wamid` that is the id itself.
pub fn lasting_form(id: &str) -> Cow<'_, str> {
    ending(id).map_or(id.into(), |(_, token)| format!("wamid:{token}").into())
}

/// The id itself, and then how it would be spelt with each of these addresses.
pub fn spellings<'a>(id: &str, addresses: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let Some((ending, _)) = ending(id) else { return vec![id.into()] };
    let spell = |address: &str| {
        let (kind, address) = number_in(address).map_or((USER_ID, address), |digits| (NUMBER, digits));
        let start = [0x1c, 0x18, address.len().try_into().ok()?];
        Some(format!("{PREFIX}{}", STANDARD.encode([&start, address.as_bytes(), &[0x15, kind], &ending].concat())))
    };
    [id.into()].into_iter().chain(addresses.into_iter().filter_map(spell).filter(|other| other != id)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wamid(bytes: &[u8]) -> String {
        format!("{PREFIX}{}", STANDARD.encode(bytes))
    }

    #[test]
    fn a_number_and_a_user_id_spell_one_id() {
        let by_number = wamid(b"\x1c\x18\x0b15550001234\x15\x02\x00\x12\x18\x043A7F\x00");
        let by_user_id = wamid(b"\x1c\x18\x05US.77\x15\x14\x00\x12\x18\x043A7F\x00");
        assert_eq!([lasting_form(&by_number), lasting_form(by_user_id.trim_end_matches('='))], ["wamid:3A7F"; 2]);
        assert_eq!(spellings(&by_user_id, ["US.77", "+15550001234"]), [&*by_user_id, &by_number]);
        assert_eq!(spellings(&by_number, ["US.77"]), [by_number, by_user_id]);
    }

    #[test]
    fn any_other_id_is_opaque() {
        let with_more = wamid(b"\x1c\x18\x011\x15\x02\x00\x12\x18\x01A\x18\x012\x00");
        for id in ["3EB0", "wamid.1", "wamid.HBgM", &wamid(b"\x1c\x18\xff1"), &with_more] {
            assert_eq!((lasting_form(id), spellings(id, ["1"])), (id.into(), vec![id.to_owned()]));
        }
    }
}
