//! How a mark is written for a provider, so that it can be told from what other programs put in the same place.

use albumd_platform::identity::digest;
use serde_json::Value;

use crate::message::Mark;

const PREFIX: &str = "albumd-";

/// WhatsApp's linked devices begin their ids with this, and then have 18 hexadecimal digits.
const WHATSAPP_PREFIX: &str = "3EB0";

impl Mark {
    /// For a field that takes any text.
    pub(in crate::providers) fn text(self) -> String {
        format!("{PREFIX}{:016x}", self.0)
    }

    pub(in crate::providers) fn in_text(field: &Value) -> Option<Self> {
        let text = field.as_str()?;
        u64::from_str_radix(text.strip_prefix(PREFIX)?, 16).ok().map(Self).filter(|mark| mark.text() == text)
    }

    /// For a gateway that lets its caller choose a message's id. The last byte checks the others.
    pub(in crate::providers) fn whatsapp_id(self) -> String {
        let [check] = digest(&[&self.0.to_be_bytes()]);
        format!("{WHATSAPP_PREFIX}{:016X}{check:02X}", self.0)
    }

    /// One in 256 of other programs' ids passes the check. It gives a mark that no reply has, which does no harm.
    pub(in crate::providers) fn in_whatsapp_id(id: &str) -> Option<Self> {
        let digits = id.strip_prefix(WHATSAPP_PREFIX)?.get(..16)?;
        u64::from_str_radix(digits, 16).ok().map(Self).filter(|mark| mark.whatsapp_id() == id)
    }

    /// For a field that takes a UUID.
    pub(in crate::providers) fn uuid(self) -> String {
        let digits = hex::encode(digest::<15>(&[self.text().as_bytes()]));
        format!("{}-{}-4{}-8{}-{}", &digits[..8], &digits[8..12], &digits[12..15], &digits[15..18], &digits[18..])
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn what_another_program_wrote_is_no_mark() {
        for text in ["reply-0001", "albumd-1", "albumd-+000000000000001", "0000000000000001"] {
            assert_eq!(Mark::in_text(&text.into()), None, "{text}");
        }
        for id in ["3EB09E541EC9225A1B7CE0", "3EB0", "AC900", "3EB0000000000000000é0"] {
            assert_eq!(Mark::in_whatsapp_id(id), None, "{id}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_mark_is_read_back_from_each_form(mark in any::<u64>().prop_map(Mark)) {
            prop_assert_eq!(Mark::in_text(&mark.text().into()), Some(mark));
            prop_assert_eq!((Mark::in_whatsapp_id(&mark.whatsapp_id()), mark.whatsapp_id().len()), (Some(mark), 22));
            prop_assert!(mark.uuid().split('-').map(str::len).eq([8, 4, 4, 4, 12]));
        }
    }
}
