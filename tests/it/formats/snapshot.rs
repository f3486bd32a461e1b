//! Everything that the API shows, as JSON that a later version can be compared with.

use albumd_proto::v1::{self as pb, MediaState};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    setting::{Kept, client_of_other},
    since_format_2, since_format_3,
};
use crate::support::{Client, Deployment, within};

/// The albums service must run alone, so that nothing changes meanwhile.
pub(super) async fn of_api(albumd: &Deployment, kept: &Kept) -> Value {
    let acme = albumd.client("reader");
    let request = pb::ListMessagesRequest { page_size: 3, page_token: kept.page_token.clone(), ..Default::default() };
    let mut shown = json!({
        "acme": of_workspace(&acme).await,
        "other": of_workspace(&client_of_other(albumd, "reader")).await,
        "third": of_workspace(&since_format_2::client(albumd, "bot")).await,
        "second page": as_json(acme.api().list_messages(request).await.unwrap().get_ref()),
        "changes since the cursor": changes(&acme, &kept.cursor).await,
    });
    if kept.has_stored_workspace {
        shown["fourth"] = of_workspace(&since_format_3::client(albumd, "bot")).await;
    }
    remove_signed_urls(&mut shown);
    shown
}

async fn of_workspace(client: &Client) -> Value {
    let (messages, mut albums, mut files) = (client.messages(Default::default()).await, Vec::new(), Vec::new());
    for album in client.albums(Default::default()).await {
        albums.push(as_json(&client.get(&album.id).await.unwrap()));
    }
    for file in messages.iter().flat_map(|message| &message.attachments) {
        if file.state() == MediaState::Ready {
            files.push(hex::encode(Sha256::digest(client.read(file).await.unwrap())));
        }
    }
    let reviews = async |resolved| {
        let request = pb::FindReviewsRequest { resolved, ..Default::default() };
        let mut page = as_json(client.queues().find_reviews(request).await.unwrap().get_ref());
        // The recordings have the consumers beside the reviews.
        page["consumers"] =
            json!(client.queues().count_reviews(pb::CountReviewsRequest::default()).await.unwrap().get_ref().consumers);
        page
    };
    let conversations = client.api().list_conversations(pb::ListConversationsRequest::default()).await.unwrap();
    json!({
        "albums": albums,
        "messages": Vec::from_iter(messages.iter().map(as_json)),
        "hashes of the files": files,
        "conversations": as_json(conversations.get_ref()),
        "jobs": Vec::from_iter(client.find_jobs(Default::default()).await.iter().map(as_json)),
        "open reviews": reviews(false).await,
        "resolved reviews": reviews(true).await,
    })
}

async fn changes(client: &Client, cursor: &str) -> Vec<Value> {
    let head = client.watch(Default::default()).await.unwrap().cursor;
    let request = pb::WatchRequest { cursor: cursor.into(), ..Default::default() };
    let (mut stream, mut changes) = (client.api().watch(request).await.unwrap().into_inner(), Vec::new());
    loop {
        let response = within("the feed", stream.message()).await.unwrap().unwrap();
        changes.extend(response.changes.iter().map(as_json));
        if response.cursor == head {
            return changes;
        }
    }
}

fn as_json(message: &impl prost::Name) -> Value {
    albumd_proto::to_json(message).unwrap()
}

/// A signed URL depends on the hour in which it is read.
fn remove_signed_urls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_signed_urls),
        Value::Object(members) => {
            members.retain(|name, _| !["url", "thumbnailUrl", "urlExpiresAt"].contains(&name.as_str()));
            members.values_mut().for_each(remove_signed_urls);
        }
        _ => {}
    }
}

/// Asserts that `shown` equals `recorded`, except that its objects may have gained members.
pub(super) fn assert_unchanged(recorded: &Value, shown: &Value, path: &str) {
    match (recorded, shown) {
        (Value::Object(recorded), Value::Object(_)) => {
            recorded.iter().for_each(|(name, value)| assert_unchanged(value, &shown[name], &format!("{path}/{name}")));
        }
        (Value::Array(recorded), Value::Array(shown)) => {
            assert_eq!(shown.len(), recorded.len(), "the length of {path}");
            for (index, (recorded, shown)) in recorded.iter().zip(shown).enumerate() {
                assert_unchanged(recorded, shown, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(shown, recorded, "{path}"),
    }
}
