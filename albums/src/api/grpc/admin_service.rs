//! `AdminService`, through which a product adds and deletes its customers.

use albumd_platform::{names::WorkspaceName, settings::named};
use albumd_proto::v1::{self as pb, admin_service_server::AdminService};
use tonic::{Request, Response, Status};

use super::{erase, paging::Paging};
use crate::{
    api::{
        auth::{Caller, Operator},
        state::Api,
    },
    error::Error,
    rules::size::SizeBudget,
    store::PageRequest,
};

#[tonic::async_trait]
impl AdminService for Api {
    async fn put_workspace(
        &self,
        request: Request<pb::PutWorkspaceRequest>,
    ) -> Result<Response<pb::PutWorkspaceResponse>, Status> {
        let (operator, asked) = Operator::of(request)?;
        let settings = asked.settings.ok_or_else(|| Error::Invalid("settings", "they are missing".into()))?;
        let (catalog, name) = (self.catalog.clone(), name_of(&asked.name)?);
        // A call that was cut off after its commit would leave intake to find out for itself, and set no webhook.
        let put = self.tasks.spawn_for_client(async move {
            let put = catalog.put(&name, albumd_proto::settings_to_json(settings)).await;
            if matches!(put, Ok(_) | Err(Error::IntakeBehind)) {
                tracing::info!(workspace = &*name, "{operator} has put the settings of a workspace");
            }
            Ok::<_, Error>(pb::PutWorkspaceResponse { warnings: put?, workspace: Some(catalog.get(&name).await?) })
        });
        Ok(put.await.map_err(|_| Error::Bug)??.into())
    }

    async fn get_workspace(
        &self,
        request: Request<pb::GetWorkspaceRequest>,
    ) -> Result<Response<pb::GetWorkspaceResponse>, Status> {
        let (_, asked) = Operator::of(request)?;
        Ok(pb::GetWorkspaceResponse { workspace: Some(self.catalog.get(&name_of(&asked.name)?).await?) }.into())
    }

    async fn list_workspaces(
        &self,
        request: Request<pb::ListWorkspacesRequest>,
    ) -> Result<Response<pb::ListWorkspacesResponse>, Status> {
        let (_, asked) = Operator::of(request)?;
        let paging = Paging { workspace: &WorkspaceName::default(), list: "workspaces" };
        let PageRequest { size, after } = paging.request::<WorkspaceName>(asked.page_size, &asked.page_token)?;
        let mut workspaces = self.catalog.list(after.as_ref(), size + 1).await?;
        let (mut budget, found) = (SizeBudget::response(), workspaces.len());
        let fitting =
            workspaces.iter().take(size).take_while(|it| budget.admits(prost::Message::encoded_len(*it))).count();
        workspaces.truncate(fitting);
        let next_page_token = paging.token(workspaces.last().filter(|_| found > fitting).map(|last| &last.name));
        Ok(pb::ListWorkspacesResponse { workspaces, next_page_token }.into())
    }

    async fn delete_workspace(
        &self,
        request: Request<pb::DeleteWorkspaceRequest>,
    ) -> Result<Response<pb::DeleteWorkspaceResponse>, Status> {
        let (operator, asked) = Operator::of(request)?;
        let (catalog, name) = (self.catalog.clone(), name_of(&asked.name)?);
        let deleted = self.tasks.spawn_for_client(async move {
            catalog
                .delete(&name)
                .await
                .inspect(|()| tracing::info!(workspace = &*name, "{operator} has deleted a workspace"))
        });
        deleted.await.map_err(|_| Error::Bug)??;
        Ok(pb::DeleteWorkspaceResponse {}.into())
    }

    async fn erase(&self, request: Request<pb::EraseRequest>) -> Result<Response<pb::EraseResponse>, Status> {
        let (caller, asked) = Caller::of(request)?;
        Ok(erase::erase(&caller, self, asked).await?.into())
    }
}

fn name_of(given: &str) -> Result<WorkspaceName, Error> {
    named("workspaces", given.trim()).map_err(|error| Error::Invalid("name", error.to_string()))?;
    Ok(given.trim().into())
}
