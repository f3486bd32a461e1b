//! The public API, as a client sees it.

use std::collections::VecDeque;

use albumd_proto::v1::{
    self as pb, admin_service_client::AdminServiceClient, album_service_client::AlbumServiceClient, change::Subject,
    get_album_request::Key, queue_service_client::QueueServiceClient, status_service_client::StatusServiceClient,
    work_service_client::WorkServiceClient,
};
use tonic::{
    Request, Status, Streaming,
    metadata::AsciiMetadataValue,
    service::{Interceptor, interceptor::InterceptedService},
    transport::Channel,
};

use super::{eventually, within};

#[derive(Clone)]
pub(crate) struct Bearer {
    authorization: AsciiMetadataValue,
    workspace: Option<AsciiMetadataValue>,
}

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        request.metadata_mut().insert("authorization", self.authorization.clone());
        if let Some(workspace) = &self.workspace {
            request.metadata_mut().insert("albumd-workspace", workspace.clone());
        }
        Ok(request)
    }
}

type Connection = InterceptedService<Channel, Bearer>;

/// One connection, made on first use and again after a restart.
#[derive(Clone)]
pub(crate) struct Client(Channel, Bearer);

impl Client {
    pub(crate) fn new(port: u16, token: &str) -> Self {
        Self::over(Channel::from_shared(format!("http://127.0.0.1:{port}")).unwrap().connect_lazy(), token)
    }

    pub(crate) fn over(channel: Channel, token: &str) -> Self {
        Self(channel, Bearer { authorization: format!("Bearer {token}").parse().unwrap(), workspace: None })
    }

    /// The same client, with a workspace in the metadata of each call.
    pub(crate) fn in_workspace(mut self, name: &str) -> Self {
        self.1.workspace = Some(name.parse().unwrap());
        self
    }

    fn connection(&self) -> Connection {
        InterceptedService::new(self.0.clone(), self.1.clone())
    }

    pub(crate) fn admin(&self) -> AdminServiceClient<Connection> {
        AdminServiceClient::new(self.connection())
    }

    pub(crate) fn api(&self) -> AlbumServiceClient<Connection> {
        AlbumServiceClient::new(self.connection())
    }

    pub(crate) fn work(&self) -> WorkServiceClient<Connection> {
        WorkServiceClient::new(self.connection())
    }

    pub(crate) fn queues(&self) -> QueueServiceClient<Connection> {
        QueueServiceClient::new(self.connection())
    }

    pub(crate) async fn status(&self) -> Result<pb::GetStatusResponse, Status> {
        Ok(StatusServiceClient::new(self.connection()).get_status(pb::GetStatusRequest {}).await?.into_inner())
    }

    pub(crate) async fn search(&self, query: &str) -> Result<pb::SearchResponse, Status> {
        Ok(self.api().search(pb::SearchRequest { query: query.into(), scope: None }).await?.into_inner())
    }

    /// Every album that matches, from every page.
    pub(crate) async fn albums(&self, mut request: pb::ListAlbumsRequest) -> Vec<pb::Album> {
        let mut albums = Vec::new();
        loop {
            let page = self.api().list_albums(request.clone()).await.unwrap().into_inner();
            albums.extend(page.albums);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return albums;
            }
        }
    }

    /// Every message that matches, from every page.
    pub(crate) async fn messages(&self, mut request: pb::ListMessagesRequest) -> Vec<pb::Message> {
        let mut messages = Vec::new();
        loop {
            let page = self.api().list_messages(request.clone()).await.unwrap().into_inner();
            messages.extend(page.messages);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return messages;
            }
        }
    }

    pub(crate) async fn get(&self, id: &str) -> Result<pb::GetAlbumResponse, Status> {
        let request = pb::GetAlbumRequest { key: Some(Key::Id(id.into())), skip_decisions: 0 };
        Ok(self.api().get_album(request).await?.into_inner())
    }

    /// Waits for an album that is `wanted`.
    pub(crate) async fn album(&self, wanted: impl Fn(&pb::Album) -> bool) -> pb::Album {
        eventually("an album", async || self.albums(Default::default()).await.into_iter().find(&wanted)).await
    }

    /// Opens a stream, and returns once its opening bookmark has come.
    pub(crate) async fn watch(&self, request: pb::WatchRequest) -> Result<Watcher, Status> {
        let mut stream = self.api().watch(request).await?.into_inner();
        let opening = within("a bookmark", stream.message()).await?.unwrap();
        assert_eq!(opening.changes, []);
        Ok(Watcher { stream, cursor: opening.cursor, unread: VecDeque::new() })
    }
}

pub(crate) struct Watcher {
    stream: Streaming<pb::WatchResponse>,
    /// Of the latest response.
    pub cursor: String,
    unread: VecDeque<pb::Change>,
}

impl Watcher {
    /// The next change, or the status that the stream ends with.
    pub(crate) async fn next(&mut self) -> Result<pb::Change, Status> {
        within("a change", async {
            loop {
                if let Some(change) = self.unread.pop_front() {
                    return Ok(change);
                }
                let response = self.stream.message().await?.expect("a watch never ends without a status");
                (self.unread, self.cursor) = (response.changes.into(), response.cursor);
            }
        })
        .await
    }

    /// The next decision, with its album unless it is standalone.
    pub(crate) async fn decision(&mut self) -> (pb::Decision, pb::Album) {
        loop {
            match self.next().await.unwrap() {
                pb::Change { decision: Some(decision), subject: Some(Subject::Album(album)) } => {
                    return (decision, album);
                }
                pb::Change { decision: Some(decision), .. } => return (decision, pb::Album::default()),
                _ => {}
            }
        }
    }
}

pub(crate) fn provider_ids(messages: &[pb::Message]) -> Vec<&str> {
    messages.iter().map(|message| message.provider_message_id.as_str()).collect()
}
