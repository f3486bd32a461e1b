//! What goes into a column and comes out of one.
//!
//! There are three column types: `BIGINT`, `BYTEA` and `TEXT`. `TEXT` is for the operator's names alone. Whatever a
//! sender wrote goes into a [`Record`] or a [`Proto`], since PostgreSQL's `TEXT` cannot hold NUL.

use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};

use crate::time::Time;

/// A statement's parameter. NULL keeps its type, which PostgreSQL needs to know.
#[derive(Clone, Debug)]
pub enum Value {
    /// `BIGINT`.
    Int(Option<i64>),
    /// `BYTEA`.
    Bytes(Option<Vec<u8>>),
    /// `TEXT`.
    Text(Option<String>),
}

/// Something that can be a parameter.
pub trait Param {
    /// NULL in this type's column.
    const NULL: Value;

    /// The value to bind.
    fn into_value(self) -> Value;
}

macro_rules! params {
    ($($type:ty => $variant:ident($convert:expr),)*) => {$(
        impl Param for $type {
            const NULL: Value = Value::$variant(None);

            fn into_value(self) -> Value {
                Value::$variant(Some($convert(self)))
            }
        }
    )*};
}

params! {
    i64 => Int(i64::from),
    i32 => Int(i64::from),
    bool => Int(i64::from),
    usize => Int(|count| i64::try_from(count).unwrap_or(i64::MAX)),
    Time => Int(|time: Time| time.0),
    Duration => Int(|length| (Time(0) + length).0),
    &str => Text(String::from),
    &String => Text(String::from),
    Vec<u8> => Bytes(Vec::from),
}

impl<T: Param> Param for Option<T> {
    const NULL: Value = T::NULL;

    fn into_value(self) -> Value {
        self.map_or(T::NULL, T::into_value)
    }
}

/// A Rust value stored as MessagePack.
///
/// Fields are stored by position and variants by name. So that old rows stay readable, add a field only at the end and
/// with `#[serde(default)]`, and never remove, reorder or retype one.
#[derive(Debug)]
pub struct Record<T>(pub T);

impl<T: Serialize> Record<T> {
    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(1024);
        rmp_serde::encode::write(&mut bytes, &self.0).expect("records hold only plain data");
        bytes
    }
}

impl<T: Serialize> Param for Record<T> {
    const NULL: Value = Value::Bytes(None);

    fn into_value(self) -> Value {
        Value::Bytes(Some(self.to_bytes()))
    }
}

/// A protobuf message stored in its wire format.
#[derive(Debug)]
pub struct Proto<T>(pub T);

impl<T: prost::Message> Param for Proto<&T> {
    const NULL: Value = Value::Bytes(None);

    fn into_value(self) -> Value {
        Value::Bytes(Some(self.0.encode_to_vec()))
    }
}

/// Makes a type readable from a `BYTEA` column of either database.
macro_rules! decode_from_bytes {
    ([$($generics:tt)*] $type:ty, $decode:expr) => {
        impl<DB: sqlx::Database, $($generics)*> sqlx::Type<DB> for $type
        where
            [u8]: sqlx::Type<DB>,
        {
            fn type_info() -> DB::TypeInfo {
                <[u8]>::type_info()
            }
        }

        impl<'r, DB: sqlx::Database, $($generics)*> sqlx::Decode<'r, DB> for $type
        where
            &'r [u8]: sqlx::Decode<'r, DB>,
        {
            fn decode(value: DB::ValueRef<'r>) -> Result<Self, sqlx::error::BoxDynError> {
                Ok($decode(<&[u8]>::decode(value)?)?)
            }
        }
    };
}
pub(crate) use decode_from_bytes;

decode_from_bytes!([T: DeserializeOwned] Record<T>, |bytes| rmp_serde::from_slice(bytes).map(Record));
decode_from_bytes!([T: prost::Message + Default] Proto<T>, |bytes: &[u8]| T::decode(bytes).map(Proto));
