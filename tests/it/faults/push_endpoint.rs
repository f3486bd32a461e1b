//! A push endpoint that replies to most turns, refuses some, and hangs up before or after replying to others.

use std::io;

use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

use super::{
    history::{Attempt, Recorder},
    model::REPLIERS,
};

/// Serves until the runtime ends, and returns its port.
pub(super) async fn start(recorder: &Recorder) -> u16 {
    let (listener, recorder) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), recorder.clone());
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        loop {
            tokio::spawn(answer(BufReader::new(listener.accept().await.unwrap().0), recorder.clone()));
        }
    });
    port
}

/// It speaks HTTP by hand, because a server's library gives no way to hang up without an answer.
async fn answer(mut connection: BufReader<TcpStream>, recorder: Recorder) -> io::Result<()> {
    let (mut line, mut length) = (String::new(), 0);
    while line != "\r\n" {
        line.clear();
        if connection.read_line(&mut line).await? == 0 {
            return Ok(());
        }
        length = line.strip_prefix("content-length:").map_or(length, |value| value.trim().parse().unwrap());
    }
    let mut body = vec![0; length];
    connection.read_exact(&mut body).await?;

    let job: Value = serde_json::from_slice(&body).unwrap();
    let parts = std::iter::once(&job).chain(job["restOfTurn"].as_array().unwrap());
    let (sends, status) = match rand::random_range(0..20) {
        0 => (false, None),
        1 => (true, None),
        2 => (false, Some("503 Service Unavailable")),
        _ => (true, Some("200 OK")),
    };
    recorder.history().attempts.push(Attempt {
        consumer: REPLIERS[1],
        decisions: parts.map(|part| part["decision"]["id"].as_str().unwrap().into()).collect(),
        number: job["attempt"].as_i64().unwrap() as i32,
        sent: sends.then(|| recorder.now()),
    });
    let Some(status) = status else { return Ok(()) };
    connection.write_all(format!("HTTP/1.1 {status}\r\ncontent-length: 0\r\n\r\n").as_bytes()).await
}
