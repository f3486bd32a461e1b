//! Reading a request's bearer token.

use tonic::Request;

use crate::error::Error;

pub(super) fn bearer_token(request: &Request<()>) -> Result<&str, Error> {
    let header = request.metadata().get("authorization").and_then(|value| value.to_str().ok());
    match header.and_then(|header| header.trim().split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => Err(Error::Unauthenticated("send the metadata \"authorization: Bearer <token>\"")),
    }
}
