//! Moving the rows of format 1 into today's tables. The shapes describe released data, so they never change.

use std::collections::HashMap;

use albumd_platform::{
    db::{
        Conn, Db, Rows,
        old_formats::{
            OldTable, Shape,
            Shape::{Enum, List, Names, Plain, Struct},
        },
    },
    identity::{ConversationKey, DecisionId},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};
use anyhow::Context;

use super::{
    jobs,
    messages::{by_workspace, move_albums, move_messages},
    reviews::move_reviews,
};
use crate::{
    rules::{
        albums::{Decision, SourceId},
        messages::Revision,
        search::{self, NamesUse},
    },
    store::tables::{
        conversations, decisions, feed,
        keys::{Keys, provider_key},
        names, watermarks,
    },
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
    move_albums(db, "format_1_albums", |record| ALBUM.read(record)).await?;
    move_messages(db, "format_1_messages", |record| Ok(prost::Message::decode(record)?), add_names).await?;
    move_conversations(db).await?;
    move_decisions(db).await?;
    jobs::move_jobs(db, "format_1_jobs", |record| JOB.read(record)).await?;
    move_reviews(db, "format_1_reviews", |record| REVIEW.read(record)).await?;
    move_feed(db).await?;
    move_watermarks(db).await
}

fn add_names(tx: &mut Conn, workspace: &WorkspaceName, revisions: &[Revision]) {
    let mut uses = HashMap::<_, NamesUse>::new();
    for content in revisions.iter().map(|revision| &revision.message.content) {
        search::Names::of(content).into_iter().for_each(|names| uses.entry(names).or_default().gain(content));
    }
    names::add_uses(tx, workspace, &uses);
}

async fn move_conversations(db: &Db) -> anyhow::Result<()> {
    type Row = (ConversationKey, WorkspaceName, i64, i64, i64, Time, Position, i64, Time);
    let columns = "id, workspace, provider_key, account_key, chat_key, sort_time, arrival, messages, heard_at";
    let mut table = OldTable::new(db, "format_1_conversations", columns, "0");
    while let Some((mut tx, rows)) = table.next_page::<Row>().await? {
        let mut new = Rows::default();
        for (id, workspace, provider, account, chat, sort_time, arrival, messages, heard_at) in rows {
            let [account, chat] = [account, chat].map(|hash| Keys::of(&workspace).key_of_hash(hash));
            new.push(row![
                id,
                &workspace,
                provider_key(provider),
                account,
                chat,
                sort_time,
                arrival,
                messages,
                heard_at
            ]);
        }
        tx.defer("conversations", sql!(conversations::INSERT, new));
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

async fn move_feed(db: &Db) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, "format_1_feed", "workspace, position, record", SIZE);
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, position, record): (_, Position, Vec<u8>)| {
            Ok((workspace, (position, FEED_ENTRY.read(&record).with_context(|| table.damaged(position.0))?)))
        };
        for (workspace, entries) in by_workspace(rows, convert)? {
            // A position of this format was also a time.
            feed::add(
                &mut tx,
                entries.iter().map(|(position, entry)| (&workspace, *position, Time(position.0), entry)),
            );
        }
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
