//! Reading a record of format 1, which is MessagePack that knows fields by position and variants by name.
//!
//! Format 2 gave each field its old position as its tag. So a description of where the structs and enums are is enough
//! to rewrite a record, and today's types need to know nothing of format 1.

use anyhow::{Context, bail};
use minicbor::Encoder;
use rmpv::Value;

/// What one value of a format 1 record is.
#[derive(Clone, Copy)]
pub enum Shape {
    /// A number, text or bytes, or a list or map of only those.
    Plain,
    /// A struct, with the position and the shape of each field that is not plain.
    Struct(&'static [(usize, Shape)]),
    /// A list or set.
    List(&'static Shape),
    /// A map with plain keys.
    Map(&'static Shape),
    /// An enum whose variants have no fields. The names are in the order of today's tags.
    Names(&'static [&'static str]),
    /// Any other enum: each variant's name and the shapes of its fields, in the order of today's tags.
    Enum(&'static [(&'static str, &'static [Shape])]),
}

impl Shape {
    /// A struct whose fields are all plain.
    pub const PLAIN_STRUCT: Self = Self::Struct(&[]);

    /// Reads a record of this shape as today's type.
    pub fn read<T: for<'b> minicbor::Decode<'b, ()>>(self, mut record: &[u8]) -> anyhow::Result<T> {
        let mut tagged = Encoder::new(Vec::with_capacity(record.len()));
        self.rewrite(&rmpv::decode::read_value(&mut record)?, &mut tagged)?;
        Ok(minicbor::decode(tagged.writer())?)
    }

    fn rewrite(self, value: &Value, out: &mut Encoder<Vec<u8>>) -> anyhow::Result<()> {
        match (self, value) {
            (_, Value::Nil) => _ = out.null()?,
            (Self::Plain, Value::Boolean(value)) => _ = out.bool(*value)?,
            (Self::Plain, Value::Integer(number)) => match number.as_i64() {
                Some(number) => _ = out.i64(number)?,
                None => _ = out.u64(number.as_u64().unwrap_or_default())?,
            },
            (Self::Plain, Value::String(text)) => _ = out.str(text.as_str().context("a text is not UTF-8")?)?,
            (Self::Plain, Value::Binary(bytes)) => _ = out.bytes(bytes)?,
            (Self::Plain, Value::Array(_)) => Self::List(&Self::Plain).rewrite(value, out)?,
            (Self::Plain, Value::Map(_)) => Self::Map(&Self::Plain).rewrite(value, out)?,
            (Self::List(shape), Value::Array(items)) => {
                out.array(items.len() as u64)?;
                items.iter().try_for_each(|item| shape.rewrite(item, out))?;
            }
            (Self::Map(shape), Value::Map(entries)) => {
                out.map(entries.len() as u64)?;
                for (key, value) in entries {
                    Self::Plain.rewrite(key, out)?;
                    shape.rewrite(value, out)?;
                }
            }
            (Self::Struct(shapes), Value::Array(fields)) => {
                let shape_at = |position| shapes.iter().find(|(at, _)| *at == position).map(|(_, shape)| *shape);
                rewrite_fields(fields, shape_at, out)?;
            }
            (Self::Names(names), name) => _ = out.u64(tag_of(name, names.iter().copied())? as u64)?,
            (Self::Enum(variants), variant) => {
                // A variant with fields is a map from its name to its one field, or to a list of several.
                let (name, content) = match variant.as_map().map(Vec::as_slice) {
                    Some([(name, content)]) => (name, std::slice::from_ref(content)),
                    _ => (variant, &[][..]),
                };
                let tag = tag_of(name, variants.iter().map(|(name, _)| *name))?;
                let (_, shapes) = variants[tag];
                let fields = match content {
                    [Value::Array(fields)] if shapes.len() > 1 => fields,
                    _ => content,
                };
                rewrite_fields(fields, |position| shapes.get(position).copied(), out.array(2)?.u64(tag as u64)?)?;
            }
            _ => bail!("a value is not of the kind that format 1 has there"),
        }
        Ok(())
    }
}

fn rewrite_fields(
    fields: &[Value],
    shape_at: impl Fn(usize) -> Option<Shape>,
    out: &mut Encoder<Vec<u8>>,
) -> anyhow::Result<()> {
    out.map(fields.len() as u64)?;
    for (position, field) in fields.iter().enumerate() {
        shape_at(position).unwrap_or(Shape::Plain).rewrite(field, out.u64(position as u64)?)?;
    }
    Ok(())
}

fn tag_of<'a>(name: &Value, mut names: impl Iterator<Item = &'a str>) -> anyhow::Result<usize> {
    names.position(|known| name.as_str() == Some(known)).context("a variant is not one of format 1's")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use minicbor::Decode;
    use serde::Serialize;

    use super::{Shape::*, *};

    #[derive(Debug, PartialEq, Serialize, Decode)]
    #[cbor(map)]
    struct Inner {
        #[n(0)]
        number: u64,
        #[n(1)]
        absent: Option<i64>,
    }

    #[derive(Debug, PartialEq, Serialize, Decode)]
    #[cbor(map)]
    enum Variant {
        #[n(0)]
        Bare,
        #[n(1)]
        One(#[n(0)] Inner),
        #[n(2)]
        Two(#[n(0)] Vec<i64>, #[n(1)] String),
    }

    const VARIANT: Shape = Enum(&[("Bare", &[]), ("One", &[Shape::PLAIN_STRUCT]), ("Two", &[Plain, Plain])]);

    #[test]
    fn every_kind_of_variant_comes_back_as_it_was() {
        let one = Variant::One(Inner { number: u64::MAX, absent: None });
        let old = BTreeMap::from([(-1, vec![Variant::Bare, one, Variant::Two(vec![i64::MIN, 2], "a\0".into())])]);
        let read: BTreeMap<i64, Vec<Variant>> = Map(&List(&VARIANT)).read(&rmp_serde::to_vec(&old).unwrap()).unwrap();
        assert_eq!(read, old);
    }

    #[test]
    fn a_damaged_record_is_an_error() {
        for record in [&b""[..], b"\x92\x01", b"\xa4Gone", b"\x07"] {
            assert!(VARIANT.read::<Variant>(record).is_err());
        }
    }
}
