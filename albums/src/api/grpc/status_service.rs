//! `StatusService`.

use albumd_platform::identity::Scope;
use albumd_proto::v1::{self as pb, status_service_server::StatusService};
use tonic::{Request, Response, Status};

use crate::{
    api::{auth::Caller, state::Api},
    error::Error,
};

#[tonic::async_trait]
impl StatusService for Api {
    async fn get_status(
        &self,
        request: Request<pb::GetStatusRequest>,
    ) -> Result<Response<pb::GetStatusResponse>, Status> {
        let (caller, _) = Caller::of(request)?;
        if caller.scope != Scope::default() {
            return Err(Error::Denied("the status needs a token that sees the whole workspace").into());
        }
        Ok(caller.served.status.read(caller.workspace()).await.map_err(Error::from)?.into())
    }
}
