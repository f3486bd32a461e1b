//! Converting between the bodies of a Connect call and protobuf.

use std::sync::LazyLock;

use bytes::Bytes;
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, MethodDescriptor, SerializeOptions};
use tonic::Status;

/// The method whose path is `/{service}/{method}`.
pub(super) fn method_at(path: &str) -> Option<MethodDescriptor> {
    static SERVICES: LazyLock<DescriptorPool> = LazyLock::new(|| {
        let files = [albumd_proto::DESCRIPTORS, tonic_health::pb::FILE_DESCRIPTOR_SET].concat();
        DescriptorPool::decode(&files[..]).expect("the generated descriptors are valid")
    });
    let (service, method) = path.strip_prefix('/')?.split_once('/')?;
    SERVICES.get_service_by_name(service)?.methods().find(|known| known.name() == method)
}

#[derive(Clone, Copy)]
pub(super) enum Codec {
    Json,
    Protobuf,
}

impl Codec {
    pub(super) fn named(content_type: &str) -> Option<Self> {
        let without_parameters = content_type.split(';').next()?.trim();
        [Self::Json, Self::Protobuf]
            .into_iter()
            .find(|codec| without_parameters.eq_ignore_ascii_case(codec.content_type()))
    }

    pub(super) fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Protobuf => "application/proto",
        }
    }

    /// A field that the request does not have is an error, because a misspelt filter would match everything.
    pub(super) fn read_request(self, body: Bytes, input: MessageDescriptor) -> Result<Bytes, Status> {
        let Self::Json = self else { return Ok(body) };
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&body);
        if malformed {
            return Err(Status::invalid_argument("the request is not UTF-8"));
        }
        if text.trim().is_empty() {
            return Ok(Bytes::new());
        }
        let mut json = serde_json::Deserializer::from_str(&text);
        let message =
            DynamicMessage::deserialize(input.clone(), &mut json).and_then(|message| json.end().map(|()| message));
        // The error may quote the request, and has to fit in a header on its way through gRPC.
        let unreadable = |error: serde_json::Error| {
            Status::invalid_argument(format!("the body is not a valid {}: {:.300}", input.name(), error.to_string()))
        };
        Ok(message.map_err(unreadable)?.encode_to_vec().into())
    }

    /// Default values are written out, as in a push and in the commands' JSON.
    pub(super) fn write_reply(self, message: Bytes, output: MessageDescriptor) -> Result<Bytes, Status> {
        let Self::Json = self else { return Ok(message) };
        let unwritable =
            |error: &dyn std::error::Error| Status::internal(format!("the reply has no JSON form: {error}"));
        let message = DynamicMessage::decode(output, message).map_err(|error| unwritable(&error))?;
        let mut json = serde_json::Serializer::new(Vec::new());
        let options = SerializeOptions::new().skip_default_fields(false);
        message.serialize_with_options(&mut json, &options).map_err(|error| unwritable(&error))?;
        Ok(json.into_inner().into())
    }
}
