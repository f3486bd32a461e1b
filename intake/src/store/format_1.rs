//! Moving the rows of format 1 into today's tables. The shapes describe released data, so they never change.

use std::collections::BTreeMap;

use albumd_platform::{
    db::{
        Db, Record, Rows,
        old_formats::{
            OldTable, Shape,
            Shape::{Enum, List, Map, Names, Plain, Struct},
        },
    },
    identity::{DeliveryId, MessageId},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};
use anyhow::Context;

use super::tables::{
    deliveries::{self, NewDelivery},
    message_record::MessageRecord,
    messages::{self, NewMessage},
    outbox::{self, OutboxEntry},
};
use crate::message::Message;

const REASON: Shape = Names(&[
    "Disabled",
    "NoUrl",
    "Expired",
    "TooLarge",
    "BadUrl",
    "BlockedAddress",
    "BlockedPath",
    "Unauthorized",
    "Rejected",
    "Unreachable",
    "CutOff",
    "StoreFailed",
]);
const LINK: Shape = Enum(&[("Url", &[Plain]), ("Api", &[Plain])]);
const FILE: Shape = Struct(&[(7, LINK), (8, REASON)]);
const CONTENT: Shape = Struct(&[(6, Shape::PLAIN_STRUCT), (7, List(&FILE))]);
const RANK: Shape = Struct(&[(0, Names(&["History", "Original", "Edit"]))]);
const LAYER: Shape = Struct(&[(0, RANK), (5, CONTENT)]);
const SHOWN: Shape = Struct(&[(0, Shape::PLAIN_STRUCT)]);
const PROGRESS: Shape = Enum(&[("Stored", &[Shape::PLAIN_STRUCT]), ("GivenUp", &[Plain, REASON])]);
const MESSAGE: Shape =
    Struct(&[(1, Shape::PLAIN_STRUCT), (7, List(&LAYER)), (8, SHOWN), (9, Shape::PLAIN_STRUCT), (10, Map(&PROGRESS))]);

const HOLD: Shape = Enum(&[("Stale", &[Plain]), ("Unreadable", &[Plain]), ("NotForwarded", &[Plain])]);
const EFFECT: Shape = Enum(&[
    ("Original", &[]),
    ("Edit", &[]),
    ("History", &[]),
    ("Deletion", &[]),
    ("Ignored", &[Plain]),
    ("Held", &[Plain]),
    ("Erased", &[]),
]);
const DELIVERY: Shape = Struct(&[(2, HOLD), (3, List(&Struct(&[(3, EFFECT)])))]);

const OUTBOX_ENTRIES: Shape = List(&Shape::PLAIN_STRUCT);

/// Does whatever is left of the move, which is nothing once the old tables are gone.
pub(crate) async fn move_format_1_rows(db: &Db) -> anyhow::Result<()> {
    move_deliveries(db).await?;
    move_messages(db).await?;
    move_outbox(db).await?;
    move_refusals(db).await
}

async fn move_deliveries(db: &Db) -> anyhow::Result<()> {
    type Row = (WorkspaceName, DeliveryId, Position, Vec<u8>, Vec<u8>);
    let columns = "workspace, id, arrival, record, body";
    let mut table = OldTable::new(db, "format_1_deliveries", columns, "length(record) + length(body)");
    while let Some((mut tx, rows)) = table.next_page::<Row>().await? {
        let mut by_workspace = BTreeMap::<_, Vec<_>>::new();
        for (workspace, id, arrival, record, body) in &rows {
            let delivery = DELIVERY.read(record).with_context(|| table.damaged(id))?;
            by_workspace
                .entry(workspace)
                .or_default()
                .push((*id, NewDelivery { arrival: *arrival, delivery, body: body.into() }));
        }
        for (workspace, new) in by_workspace {
            deliveries::save_separate(&mut tx, workspace, new);
        }
        tx.commit().await?;
    }
    Ok(())
}

async fn move_messages(db: &Db) -> anyhow::Result<()> {
    type Row = (WorkspaceName, MessageId, SourceName, Position, Option<Vec<u8>>);
    let mut table = OldTable::new(db, "format_1_children", "workspace, id, source, arrival, record", "length(record)");
    while let Some((mut tx, rows)) = table.next_page::<Row>().await? {
        let mut by_workspace = BTreeMap::<_, Vec<_>>::new();
        for (workspace, id, source, arrival, record) in rows {
            let message = record.map(|record| MESSAGE.read::<Message>(&record)).transpose();
            let record = message.with_context(|| table.damaged(id))?.map(MessageRecord::from);
            by_workspace.entry(workspace).or_default().push((id, source, arrival, record));
        }
        for (workspace, rows) in &by_workspace {
            let new = rows.iter().map(|(id, source, arrival, record)| NewMessage {
                id: *id,
                source,
                arrival: *arrival,
                // A position of this format was also a time.
                received_at: Time(arrival.0),
                record: record.as_ref(),
                has_expired: false,
            });
            messages::save(&mut tx, workspace, new);
        }
        tx.commit().await?;
    }
    Ok(())
}

async fn move_outbox(db: &Db) -> anyhow::Result<()> {
    type Row = (WorkspaceName, SourceName, Position, Time, Vec<u8>);
    let columns = "workspace, source, position, queued_at, record";
    let mut table = OldTable::new(db, "format_1_outbox", columns, "length(record)");
    while let Some((mut tx, rows)) = table.next_page::<Row>().await? {
        let mut new = Rows::default();
        for (workspace, source, position, queued_at, record) in rows {
            let entries: Vec<OutboxEntry> = OUTBOX_ENTRIES.read(&record).with_context(|| table.damaged(position.0))?;
            new.push(row![&workspace, &source, position, queued_at, entries.len(), Record(entries)]);
        }
        tx.defer("outbox", sql!(outbox::INSERT, new));
        tx.commit().await?;
    }
    Ok(())
}

async fn move_refusals(db: &Db) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, "format_1_parked", "workspace, child_id, parked_at, cause", "length(cause)");
    while let Some((mut tx, rows)) = table.next_page::<(WorkspaceName, MessageId, Time, Vec<u8>)>().await? {
        let mut new = Rows::default();
        for (workspace, id, refused_at, cause) in rows {
            let cause: String = Plain.read(&cause).with_context(|| table.damaged(id))?;
            new.push(row![&workspace, id, refused_at, Record(cause)]);
        }
        tx.defer("refusals", sql!("INSERT INTO refusals (workspace, message_id, refused_at, cause) ?", new));
        tx.commit().await?;
    }
    Ok(())
}
