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

type JsonError = Box<dyn std::error::Error + Send + Sync>;

fn descriptor_of<M: prost::Name>() -> Result<MessageDescriptor, JsonError> {
    static POOL: LazyLock<DescriptorPool> =
        LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).expect("the generated descriptors are valid"));

    Ok(POOL.get_message_by_name(&M::full_name()).ok_or("not a message of albumd")?)
}
