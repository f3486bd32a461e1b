//! The gRPC API of albumd: messages, clients and servers, generated from the `.proto` files beside this crate.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, SerializeOptions};

/// The public API.
#[allow(missing_docs, clippy::large_enum_variant)]
pub mod v1 {
    include!("generated/albumd.v1.rs");
}

/// The API between albumd's own services. Clients have no use for it.
#[doc(hidden)]
pub mod relay {
    #[allow(missing_docs, clippy::large_enum_variant)]
    pub mod v1 {
        include!("generated/albumd.relay.v1.rs");
    }
}

/// The encoded `FileDescriptorSet` of every service, as gRPC reflection serves it.
pub const DESCRIPTORS: &[u8] = include_bytes!("generated/descriptors.bin");

/// One of this crate's messages in the canonical JSON mapping of protobuf, with default values written out.
///
/// # Errors
/// If the message is from another crate, or holds a timestamp that JSON cannot express.
pub fn to_json<M: prost::Name>(message: &M) -> Result<serde_json::Value, JsonError> {
    let message = DynamicMessage::decode(descriptor_of::<M>()?, message.encode_to_vec().as_slice())?;
    let options = SerializeOptions::new().skip_default_fields(false);
    Ok(message.serialize_with_options(serde_json::value::Serializer, &options)?)
}

/// One of this crate's messages from the canonical JSON mapping of protobuf.
///
/// # Errors
/// If the message is from another crate, or the JSON has a member that the message lacks or one of the wrong type.
pub fn from_json<M: prost::Name + Default>(json: serde_json::Value) -> Result<M, JsonError> {
    Ok(DynamicMessage::deserialize(descriptor_of::<M>()?, json)?.transcode_to()?)
}

/// A workspace's settings from JSON.
///
/// # Errors
/// If the JSON is not an object.
pub fn settings_from_json(json: serde_json::Value) -> Result<prost_types::Struct, JsonError> {
    Ok(from_json::<v1::Workspace>(serde_json::json!({ "settings": json }))?.settings.unwrap_or_default())
}

/// A workspace's settings as JSON. A member that is null counts as left out.
pub fn settings_to_json(settings: prost_types::Struct) -> serde_json::Map<String, serde_json::Value> {
    fn json_of(value: prost_types::Value) -> serde_json::Value {
        use prost_types::value::Kind;
        match value.kind {
            None | Some(Kind::NullValue(_)) => serde_json::Value::Null,
            // Protobuf has only one kind of number.
            Some(Kind::NumberValue(number)) if number == (number as i64) as f64 => (number as i64).into(),
            Some(Kind::NumberValue(number)) => number.to_string().into(),
            Some(Kind::StringValue(text)) => text.into(),
            Some(Kind::BoolValue(flag)) => flag.into(),
            Some(Kind::StructValue(members)) => settings_to_json(members).into(),
            Some(Kind::ListValue(list)) => list.values.into_iter().map(json_of).collect(),
        }
    }
    let members = settings.fields.into_iter().map(|(name, value)| (name, json_of(value)));
    members.filter(|(_, value)| !value.is_null()).collect()
}

type JsonError = Box<dyn std::error::Error + Send + Sync>;

fn descriptor_of<M: prost::Name>() -> Result<MessageDescriptor, JsonError> {
    static POOL: LazyLock<DescriptorPool> =
        LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).expect("the generated descriptors are valid"));

    Ok(POOL.get_message_by_name(&M::full_name()).ok_or("not a message of albumd")?)
}
