//! Memory during a burst of the largest bodies, each with a file inside.

use std::time::Instant;

use bytes::Bytes;
use futures::future::join_all;
use reqwest::StatusCode;

use crate::{
    harness::{Bench, report},
    process,
    support::{
        files::{DOWNLOADS, content},
        payloads::sign,
        sources::{self, evolution_photo},
    },
};

const BODIES: usize = 24;

/// Base64 makes this a body just under 32 MiB.
const FILE: usize = (24 << 20) - 1024;

pub(crate) async fn run() {
    const ROUTE: &str = "acme/evolution";
    println!("\nlarge bodies");
    let albumd = Bench::SQLITE.deploy(&(sources::setting("acme", "http://127.0.0.1:1") + DOWNLOADS)).await;
    let file = content(FILE);
    let bodies = Vec::from_iter((0..BODIES).map(|id| Bytes::from(evolution_photo(&id.to_string(), &file).to_string())));

    let start = Instant::now();
    let post = async |body| albumd.webhook(ROUTE).headers(sign(ROUTE, b"")).body(body).send().await.unwrap().status();
    let statuses = join_all(bodies.into_iter().map(post)).await;
    let taken = statuses.iter().filter(|status| **status == StatusCode::OK).count();
    report("bodies of 32 MiB at once, taken, in", format_args!("{BODIES}, {taken}, {:.1?}", start.elapsed()));
    process::report_peak_memory(&albumd);
}
