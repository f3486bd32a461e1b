//! What the types that are stored as records share.

/// For `#[cbor(skip_if = "is_default")]`, which leaves a field out of the record while it has its default value.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
