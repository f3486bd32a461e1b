//! HTTP/1 by hand, for requests that no library would send.

use reqwest::header::HeaderMap;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use super::payloads::sign;

pub(crate) struct Socket(BufReader<TcpStream>);

impl Socket {
    /// Connects to a loopback port, and sends these bytes.
    pub(crate) async fn sending(port: u16, bytes: impl AsRef<[u8]>) -> Self {
        let mut wire = Self(BufReader::with_capacity(256, TcpStream::connect(("127.0.0.1", port)).await.unwrap()));
        wire.send(bytes).await;
        wire
    }

    pub(crate) async fn send(&mut self, bytes: impl AsRef<[u8]>) {
        let _the_server_may_have_refused_already = self.0.write_all(bytes.as_ref()).await;
    }

    pub(crate) async fn stop_sending(&mut self) {
        let _the_server_may_have_refused_already = self.0.shutdown().await;
    }

    /// The status of the next answer, or `None` if the connection ends first.
    pub(crate) async fn status(&mut self) -> Option<u16> {
        loop {
            let mut line = String::new();
            self.0.read_line(&mut line).await.ok().filter(|length| *length > 0)?;
            if let Some(rest) = line.strip_prefix("HTTP/1.1 ") {
                return rest[..3].parse().ok();
            }
        }
    }
}

/// The head of a request to `workspace/source` that is signed as if it had no body. Only its body shows that.
pub(crate) fn head(route: &str, length: usize) -> String {
    head_with(route, length, &sign(route, b""))
}

pub(crate) fn head_with(route: &str, length: usize, headers: &HeaderMap) -> String {
    let lines =
        String::from_iter(headers.iter().map(|(name, value)| format!("{name}: {}\r\n", value.to_str().unwrap())));
    format!("POST /webhooks/{route} HTTP/1.1\r\nhost: a\r\ncontent-length: {length}\r\n{lines}\r\n")
}

/// A whole signed request to `workspace/source`.
pub(crate) fn signed(route: &str, body: &str) -> String {
    head_with(route, body.len(), &sign(route, body.as_bytes())) + body
}
