//! Compressing what senders wrote.
//!
//! One webhook is too short to repeat itself much, so zstd gets a dictionary. Its trainer made it from the records of
//! 1,000 made-up Telegram, LINE and UnifyPort messages with random ids and words. It holds nothing of any person's.

use std::{cell::RefCell, io, sync::LazyLock};

use zstd::{
    bulk::{Compressor, Decompressor},
    dict::{DecoderDictionary, EncoderDictionary},
    zstd_safe,
};

/// Stored data cannot be read without it, so never change it. Each frame names it by its id, 1, so another can be added.
pub const DICTIONARY: &[u8] = include_bytes!("dictionary_1.zstd");

const LEVEL: i32 = 3;

/// Nothing that albumd stores is this large, so a frame that claims to be is damaged.
const LARGEST: u64 = 256 << 20;

static ENCODER: LazyLock<EncoderDictionary> = LazyLock::new(|| EncoderDictionary::copy(DICTIONARY, LEVEL));
static DECODER: LazyLock<DecoderDictionary> = LazyLock::new(|| DecoderDictionary::copy(DICTIONARY));

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> =
        Compressor::with_prepared_dictionary(&ENCODER).expect("the dictionary is valid").into();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> =
        Decompressor::with_prepared_dictionary(&DECODER).expect("the dictionary is valid").into();
}

pub(super) fn compress(plain: &[u8]) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|zstd| zstd.compress(plain)).expect("any bytes can be compressed")
}

pub(super) fn decompress(frame: &[u8]) -> io::Result<Vec<u8>> {
    let size = zstd_safe::get_frame_content_size(frame).ok().flatten().filter(|size| *size <= LARGEST);
    let size = size.ok_or_else(|| io::Error::other("it is not a compressed value"))? as usize;
    DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress(frame, size))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identity::digest;

    #[test]
    fn the_dictionary_is_the_one_that_stored_data_needs() {
        assert_eq!(hex::encode(digest::<8>(&[DICTIONARY])), "44c79e62eb17d2e8");
    }

    #[test]
    fn any_bytes_come_back_and_a_value_that_is_cut_short_is_refused() {
        for plain in [&b""[..], b"\0", DICTIONARY, &[7; 3 << 20]] {
            let stored = compress(plain);
            assert_eq!(decompress(&stored).unwrap(), plain);
            assert!(decompress(&stored[..stored.len() - 1]).is_err());
        }
    }
}
