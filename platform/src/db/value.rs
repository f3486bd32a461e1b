//! What goes into a column and comes out of one.
//!
//! The column types are `BIGINT`, `INT`, `BYTEA` and `TEXT`. `TEXT` is for the operator's names alone. Whatever a sender
//! wrote goes into a [`Record`] or a [`Proto`], since PostgreSQL's `TEXT` cannot hold NUL.

use std::time::Duration;

use sqlx::error::BoxDynError;

use super::compression::{compress, decompress};
use crate::{
    names::{ConsumerName, ObjectName, SourceName, WorkspaceName},
    position::Position,
    time::Time,
};

/// A statement's parameter. NULL keeps its type, which PostgreSQL needs to know.
#[derive(Clone, Debug)]
pub enum Value {
    /// `BIGINT` or `INT`.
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
    Position => Int(|position: Position| position.0),
    Duration => Int(|length| (Time(0) + length).0),
    &str => Text(String::from),
    &String => Text(String::from),
    &WorkspaceName => Text(str::to_owned),
    &SourceName => Text(str::to_owned),
    &ConsumerName => Text(str::to_owned),
    &ObjectName => Text(str::to_owned),
    String => Text(String::from),
    Vec<u8> => Bytes(Vec::from),
}

impl<T: Param> Param for Option<T> {
    const NULL: Value = T::NULL;

    fn into_value(self) -> Value {
        self.map_or(T::NULL, T::into_value)
    }
}

/// A Rust value stored as CBOR.
///
/// Fields and variants are known by their tags, which are the numbers in `#[n(..)]`. So that old rows stay readable,
/// never change or reuse a tag, and make a new field an `Option` or give it `#[cbor(default)]`.
#[derive(Debug)]
pub struct Record<T>(pub T);

impl<T: minicbor::Encode<()>> Record<T> {
    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(2048);
        minicbor::encode(&self.0, &mut bytes).expect("records hold only plain data");
        bytes
    }

    /// The parameter for a column that is read as `Compressed<Record<T>>`.
    pub fn compressed(&self) -> Compressed<Vec<u8>> {
        Compressed(self.to_bytes())
    }
}

impl<T: minicbor::Encode<()>> Param for Record<T> {
    const NULL: Value = Value::Bytes(None);

    fn into_value(self) -> Value {
        let mut bytes = self.to_bytes();
        bytes.shrink_to_fit();
        Value::Bytes(Some(bytes))
    }
}

/// A protobuf message stored in its wire format.
#[derive(Debug)]
pub struct Proto<T>(pub T);

/// Bytes, a [`Record`] or a [`Proto`] that is stored compressed.
#[derive(Debug)]
pub struct Compressed<T>(pub T);

impl<T: AsRef<[u8]>> Param for Compressed<T> {
    const NULL: Value = Value::Bytes(None);

    fn into_value(self) -> Value {
        Value::Bytes(Some(compress(self.0.as_ref())))
    }
}

/// Something that the bytes of a column can be read as.
pub trait FromBytes: Sized {
    /// Fails if they are damaged.
    fn from_bytes(bytes: &[u8]) -> Result<Self, BoxDynError>;
}

impl FromBytes for Vec<u8> {
    fn from_bytes(bytes: &[u8]) -> Result<Self, BoxDynError> {
        Ok(bytes.into())
    }
}

impl<T: for<'b> minicbor::Decode<'b, ()>> FromBytes for Record<T> {
    fn from_bytes(bytes: &[u8]) -> Result<Self, BoxDynError> {
        Ok(Self(minicbor::decode(bytes)?))
    }
}

impl<T: prost::Message + Default> FromBytes for Proto<T> {
    fn from_bytes(bytes: &[u8]) -> Result<Self, BoxDynError> {
        Ok(Self(prost::Message::decode(bytes)?))
    }
}

impl<T: FromBytes> FromBytes for Compressed<T> {
    fn from_bytes(bytes: &[u8]) -> Result<Self, BoxDynError> {
        Ok(Self(T::from_bytes(&decompress(bytes)?)?))
    }
}

/// Makes a type readable from a column of either database. `$column` gives the column's type, and `$read` its value.
macro_rules! decode_via {
    ([$($generics:tt)*] $type:ty, $column:ty, |$value:ident: $read:ty| $decode:expr) => {
        impl<DB: sqlx::Database, $($generics)*> sqlx::Type<DB> for $type
        where
            $column: sqlx::Type<DB>,
        {
            fn type_info() -> DB::TypeInfo {
                <$column>::type_info()
            }

            fn compatible(found: &DB::TypeInfo) -> bool {
                <$column>::compatible(found)
            }
        }

        impl<'r, DB: sqlx::Database, $($generics)*> sqlx::Decode<'r, DB> for $type
        where
            $read: sqlx::Decode<'r, DB>,
        {
            fn decode(value: DB::ValueRef<'r>) -> Result<Self, sqlx::error::BoxDynError> {
                let $value = <$read as sqlx::Decode<DB>>::decode(value)?;
                Ok($decode)
            }
        }
    };
}
pub(crate) use decode_via;

decode_via!([] Time, i64, |micros: i64| Self(micros));
decode_via!([] Position, i64, |number: i64| Self(number));
decode_via!([] WorkspaceName, str, |text: &'r str| text.into());
decode_via!([] SourceName, str, |text: &'r str| text.into());
decode_via!([] ConsumerName, str, |text: &'r str| text.into());
decode_via!([] ObjectName, str, |text: &'r str| text.into());
decode_via!([T: for<'b> minicbor::Decode<'b, ()>] Record<T>, [u8], |bytes: &'r [u8]| Self::from_bytes(bytes)?);
decode_via!([T: prost::Message + Default] Proto<T>, [u8], |bytes: &'r [u8]| Self::from_bytes(bytes)?);
decode_via!([T: FromBytes] Compressed<T>, [u8], |bytes: &'r [u8]| Self::from_bytes(bytes)?);

/// Makes a struct readable from a row that has a column for each of these fields.
#[macro_export]
macro_rules! from_row {
    ($type:ident { $($field:ident),+ $(,)? }) => {
        $crate::from_row!(@ sqlx::sqlite::SqliteRow, $type { $($field),+ });
        $crate::from_row!(@ sqlx::postgres::PgRow, $type { $($field),+ });
    };
    (@ $row:ty, $type:ident { $($field:ident),+ }) => {
        impl sqlx::FromRow<'_, $row> for $type {
            fn from_row(row: &$row) -> sqlx::Result<Self> {
                Ok(Self { $($field: sqlx::Row::try_get(row, stringify!($field))?),+ })
            }
        }
    };
}
