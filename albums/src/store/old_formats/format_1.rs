//! Moving the rows of format 1 into today's tables. The shapes describe released data, so they never change.

use std::collections::{BTreeMap, HashMap};

use albumd_platform::{
    db::{
        Db, FromBytes, Proto, Rows,
        old_formats::{
            OldTable, Shape,
            Shape::{Enum, List, Names, Plain, Struct},
        },
    },
    identity::{AlbumId, ConversationKey, DecisionId, MessageId, ReviewId},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};
use anyhow::{Context, anyhow};

use super::jobs;
use crate::rules::{
    albums::{AlbumWithTimer, Decision, SourceId},
    messages::Revision,
    projection::RevisedMessage,
    search::{self, NamesUse},
};
use crate::store::tables::{
    albums, category::Category, conversations, decisions, feed, keys::Keys, message_record::MessageRecord, messages,
    names, reviews, watermarks, workspaces,
};

const SCOPE: Shape = Shape::PLAIN_STRUCT;
const TALLY: Shape = Struct(&[(2, Shape::PLAIN_STRUCT)]);
const ALBUM: Shape = Struct(&[(1, SCOPE), (6, TALLY), (7, List(&Shape::PLAIN_STRUCT))]);

const SUBJECT: Shape = Enum(&[
    ("Album", &[Plain]),
    ("Message", &[Plain]),
    ("RemovedAlbum", &[Plain]),
    ("RemovedMessage", &[Plain]),
    ("RemovedConversation", &[]),
]);
const FEED_ENTRY: Shape = Struct(&[(0, SCOPE), (2, SUBJECT), (3, Shape::PLAIN_STRUCT)]);

const JOB_STATE: Shape =
    Names(&["Blocked", "Delayed", "Ready", "Leased", "Completed", "Dead", "InReview", "Dismissed"]);
const JOB: Shape = Struct(&[(3, SCOPE), (9, JOB_STATE)]);

const CAUSE: Shape = Enum(&[
    ("LateItems", &[Plain]),
    ("FlaggedAlbum", &[Plain]),
    ("WorkerVanished", &[Plain, Plain]),
    ("Restored", &[Plain, Plain]),
]);
const REVIEW: Shape = Struct(&[(1, CAUSE), (2, SCOPE), (4, Shape::PLAIN_STRUCT)]);

const SIZE: &str = "length(record)";

pub(super) async fn move_rows(db: &Db) -> anyhow::Result<()> {
    // A child's row is made from its album's, so the albums go first.
    move_albums(db).await?;
    move_messages(db).await?;
    move_conversations(db).await?;
    move_decisions(db).await?;
    jobs::move_jobs(db, "format_1_jobs", |record| JOB.read(record)).await?;
    move_reviews(db).await?;
    move_feed(db).await?;
    move_watermarks(db).await
}

/// Converts the rows of a page, and sorts them by the workspace that `convert` gives with each.
fn by_workspace<R, T>(
    rows: Vec<R>,
    convert: impl Fn(R) -> anyhow::Result<(WorkspaceName, T)>,
) -> anyhow::Result<BTreeMap<WorkspaceName, Vec<T>>> {
    let mut sorted = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        let (workspace, converted) = convert(row)?;
        sorted.entry(workspace).or_default().push(converted);
    }
    Ok(sorted)
}

async fn move_albums(db: &Db) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, "format_1_albums", "workspace, id, deadline, record", SIZE);
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, id, deadline, record): (_, AlbumId, _, Vec<u8>)| {
            Ok((workspace, AlbumWithTimer { album: ALBUM.read(&record).with_context(|| table.damaged(id))?, deadline }))
        };
        for (workspace, new) in by_workspace(rows, convert)? {
            let main_account =
                workspaces::choose_main_account(&mut tx, &workspace, &new[0].album.scope.account).await?;
            albums::save(&mut tx, &workspace, Some(main_account), &new);
        }
        tx.commit().await?;
    }
    Ok(())
}

async fn move_messages(db: &Db) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, "format_1_messages", "workspace, id, record", SIZE);
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, id, record): (_, MessageId, Vec<u8>)| {
            let record = Proto::<MessageRecord>::from_bytes(&record).map_err(anyhow::Error::from_boxed);
            let read = |Proto(record): Proto<MessageRecord>| {
                Revision::new(&workspace, id, record.into_message(&workspace)).map_err(|cause| anyhow!(cause))
            };
            let revision = record.and_then(read).with_context(|| table.damaged(id))?;
            Ok((workspace, revision))
        };
        for (workspace, revisions) in by_workspace(rows, convert)? {
            let main_account =
                workspaces::choose_main_account(&mut tx, &workspace, &revisions[0].scope.account).await?;
            let albums =
                albums::load(&mut tx, revisions.iter().filter_map(|revision| revision.album).collect()).await?;
            let new = revisions.iter().map(|revision| RevisedMessage {
                revision,
                album: revision.album.and_then(|id| albums.get(&id)),
                is_new: true,
            });
            messages::save(&mut tx, &workspace, Some(main_account), new);

            let mut uses = HashMap::<_, NamesUse>::new();
            for content in revisions.iter().map(|revision| &revision.message.content) {
                search::Names::of(content).into_iter().for_each(|names| uses.entry(names).or_default().gain(content));
            }
            names::add_uses(&mut tx, &workspace, &uses);
        }
        tx.commit().await?;
    }
    Ok(())
}

async fn move_conversations(db: &Db) -> anyhow::Result<()> {
    type Row = (ConversationKey, WorkspaceName, i64, i64, i64, Time, Position, i64, Time);
    let columns = "id, workspace, provider_key, account_key, chat_key, sort_time, arrival, messages, heard_at";
    let mut table = OldTable::new(db, "format_1_conversations", columns, "0");
    while let Some((mut tx, rows)) = table.next_page::<Row>().await? {
        let mut new = Rows::default();
        for (id, workspace, provider, account, chat, sort_time, arrival, messages, heard_at) in rows {
            let [account, chat] = [account, chat].map(|hash| Keys::of(&workspace).key_of_hash(hash));
            let category = Category::of_provider_hash(provider);
            new.push(row![id, &workspace, category, account, chat, sort_time, arrival, messages, heard_at]);
        }
        tx.defer(sql!(conversations::INSERT, new));
        tx.commit().await?;
    }
    Ok(())
}

async fn move_decisions(db: &Db) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, "format_1_decisions", "workspace, id, album_id, ordinal, record", SIZE);
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, id, album, ordinal, record): (_, DecisionId, _, _, Vec<u8>)| {
            let content = prost::Message::decode(&record[..]).with_context(|| table.damaged(id))?;
            Ok((workspace, Decision { id, album, ordinal, content, why_no_job: None }))
        };
        by_workspace(rows, convert)?.iter().for_each(|(workspace, new)| decisions::add(&mut tx, workspace, new));
        tx.commit().await?;
    }
    Ok(())
}

async fn move_reviews(db: &Db) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, "format_1_reviews", "workspace, id, record", SIZE);
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, id, record): (_, ReviewId, Vec<u8>)| {
            Ok((workspace, REVIEW.read(&record).with_context(|| table.damaged(id))?))
        };
        reviews::save(&mut tx, rows.into_iter().map(convert).collect::<anyhow::Result<_>>()?);
        tx.commit().await?;
    }
    Ok(())
}

async fn move_feed(db: &Db) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, "format_1_feed", "workspace, position, record", SIZE);
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, position, record): (_, Position, Vec<u8>)| {
            Ok((workspace, (position, FEED_ENTRY.read(&record).with_context(|| table.damaged(position.0))?)))
        };
        let feeds = by_workspace(rows, convert)?;
        feed::add(&mut tx, feeds.iter().map(|(workspace, new)| (workspace, &new[..])).collect());
        tx.commit().await?;
    }
    Ok(())
}

async fn move_watermarks(db: &Db) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, "format_1_watermarks", "workspace, source, record", SIZE);
    while let Some((mut tx, rows)) = table.next_page::<(WorkspaceName, SourceName, Vec<u8>)>().await? {
        let mut new = Vec::new();
        for (workspace, source, record) in rows {
            let watermark = Shape::PLAIN_STRUCT.read(&record).with_context(|| table.damaged(&source))?;
            new.push((SourceId { workspace, source }, watermark));
        }
        watermarks::save(&mut tx, new.iter().map(|(id, watermark)| (id, *watermark)));
        tx.commit().await?;
    }
    Ok(())
}
