//! Signed webhooks over plain sockets, cheap enough to share two cores with what they measure.

use std::{
    cell::Cell,
    io::Write,
    time::{Duration, Instant},
};

use albumd_platform::{identity::digest, time::Time};
use futures::future::join_all;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::support::payloads::sign_unifyport;

pub(crate) const CONNECTIONS: usize = 64;

/// Numbered UnifyPort photos of about 700 bytes, with ids that look random. Consecutive ones form an album.
#[derive(Clone)]
pub(crate) struct Traffic {
    pub workspace: &'static str,
    /// The number of the next one.
    pub next: Cell<u64>,
    pub album_size: u64,
    /// The total that each announces.
    pub total: Option<u64>,
    pub chats: u64,
    /// What each file's URL begins with.
    pub files: String,
}

impl Default for Traffic {
    fn default() -> Self {
        Self {
            workspace: "acme",
            next: 0.into(),
            album_size: 5,
            total: Some(5),
            chats: 1000,
            files: "http://127.0.0.1/unused".into(),
        }
    }
}

pub(crate) fn chat(number: u64) -> String {
    format!("1555{number:07}@s.whatsapp.net")
}

impl Traffic {
    pub(crate) fn take(&self) -> u64 {
        self.next.replace(self.next.get() + 1)
    }

    pub(crate) fn album_id(&self, number: u64) -> String {
        hex::encode(digest::<10>(&[b"album", &(number / self.album_size).to_be_bytes()]))
    }

    fn body(&self, number: u64) -> String {
        let (id, album) = (hex::encode(digest::<10>(&[&number.to_be_bytes()])), self.album_id(number));
        let chat = chat(u64::from_str_radix(&album[..12], 16).unwrap() % self.chats);
        let (index, total) = (number % self.album_size, serde_json::json!(self.total));
        let (now, files) = (Time::from_seconds(Time::now().seconds()), &self.files);
        format!(
            r#"{{"id": "evt_{id}", "type": "message.received", "provider": "whatsapp", "account_id": "shop", "occurred_at": "{now}",
"data": {{"conversation": {{"id": "{chat}", "type": "user"}}, "sender": {{"id": "{chat}", "name": "Customer"}},
"message": {{"id": "{id}", "type": "image", "direction": "inbound", "sent_at": "{now}", "text": "Picture {number} of the damage",
"album": {{"id": "{album}", "index": {index}, "total": {total}}},
"attachments": [{{"type": "image", "mimetype": "image/jpeg", "url": "{files}?name={id}{album}&signature={album}{id}"}}]}}}}}}"#
        )
    }

    /// Keeps every connection busy for as long as `goes_on`, and returns how many it sent.
    pub(crate) async fn flood(&self, port: u16, goes_on: impl Fn() -> bool) -> u64 {
        let first = self.next.get();
        join_all((0..CONNECTIONS).map(async |_| {
            let mut connection = Connection::open(port).await;
            // The last album is always sent whole.
            while goes_on() || !self.next.get().is_multiple_of(self.album_size) {
                connection.post(self, self.take()).await;
            }
        }))
        .await;
        self.next.get() - first
    }

    pub(crate) async fn flood_for(&self, port: u16, length: Duration) -> u64 {
        let start = Instant::now();
        self.flood(port, || start.elapsed() < length).await
    }

    /// Sends until this many have been sent in all.
    pub(crate) async fn fill(&self, port: u16, total: u64) {
        self.flood(port, || self.next.get() < total).await;
    }
}

pub(crate) struct Connection(BufReader<TcpStream>);

impl Connection {
    pub(crate) async fn open(port: u16) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    /// Returns once the delivery is acknowledged.
    pub(crate) async fn post(&mut self, traffic: &Traffic, number: u64) {
        let body = traffic.body(number);
        let mut request = format!("POST /webhooks/{}/wa HTTP/1.1\r\n", traffic.workspace).into_bytes();
        request.extend(b"host: localhost\r\ncontent-type: application/json\r\n");
        for (name, value) in &sign_unifyport(body.as_bytes(), Time::now()) {
            write!(request, "{name}: {}\r\n", value.to_str().unwrap()).unwrap();
        }
        write!(request, "content-length: {}\r\n\r\n{body}", body.len()).unwrap();
        self.0.write_all(&request).await.unwrap();

        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert!(self.0.read_line(&mut head).await.unwrap() > 0, "the connection closed");
        }
        assert!(head.starts_with("HTTP/1.1 200"), "{head}");
    }
}
