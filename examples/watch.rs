//! Prints each decision, and goes on from its cursor after either side restarts.
//!
//! ```sh
//! ALBUMD_TOKEN=… cargo run --example watch -- http://127.0.0.1:50051 cursor.txt
//! ```

use std::{env, fs, io, path::Path, time::Duration};

use albumd_proto::v1::{Decision, WatchRequest, album_service_client::AlbumServiceClient};
use anyhow::{Context, Result, bail};
use tokio::time::{sleep, timeout};
use tonic::{Code, Request, Status, transport::Endpoint};

/// A bookmark comes every 10 seconds, so this much silence is a dead link.
const SILENCE: Duration = Duration::from_secs(25);

#[tokio::main]
async fn main() -> Result<()> {
    let [_, url, cursor_file] = &Vec::from_iter(env::args())[..] else { bail!("usage: watch URL CURSOR_FILE") };
    let token = env::var("ALBUMD_TOKEN").context("ALBUMD_TOKEN")?;
    let print =
        |decision: Decision| println!("{} {:?}, {} messages", decision.id, decision.kind(), decision.message_ids.len());
    follow(url, &token, cursor_file.as_ref(), print).await
}

/// Calls `handle` for every decision. After a crash it may see those of one response again.
pub(crate) async fn follow(url: &str, token: &str, cursor_file: &Path, mut handle: impl FnMut(Decision)) -> Result<()> {
    let endpoint = Endpoint::new(url.to_owned())?;
    loop {
        let Err(error) = watch(&endpoint, token, cursor_file, &mut handle).await else { continue };
        // OUT_OF_RANGE is an expired cursor: list what you need, and save the list's cursor.
        let is_final =
            |status: &Status| matches!(status.code(), Code::Unauthenticated | Code::InvalidArgument | Code::OutOfRange);
        if error.downcast_ref().is_some_and(is_final) {
            return Err(error);
        }
        eprintln!("trying again: {error}");
        sleep(Duration::from_secs(1)).await;
    }
}

async fn watch(endpoint: &Endpoint, token: &str, cursor_file: &Path, handle: &mut impl FnMut(Decision)) -> Result<()> {
    let cursor = match fs::read_to_string(cursor_file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        saved => saved?,
    };
    let mut request = Request::new(WatchRequest { cursor, ..Default::default() });
    request.metadata_mut().insert("authorization", format!("Bearer {token}").parse()?);
    let mut client = AlbumServiceClient::new(endpoint.connect_lazy());
    let mut responses = timeout(SILENCE, client.watch(request)).await??.into_inner();

    while let Some(response) = timeout(SILENCE, responses.message()).await?? {
        response.changes.into_iter().filter_map(|change| change.decision).for_each(&mut *handle);
        // Saved only once its changes are handled, and never half written.
        let draft = cursor_file.with_added_extension("new");
        fs::write(&draft, response.cursor)?;
        fs::rename(draft, cursor_file)?;
    }
    Ok(())
}
