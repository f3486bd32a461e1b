//! Telling service messages from the others. No flag marks one: only the member that holds its event does.

use serde_json::Value;

use crate::message::MessageKind;

/// What a person did for the bot, and members who join or leave.
const MEANT_FOR_THE_BOT: &[&str] = &[
    "chat_shared",
    "connected_website",
    "left_chat_member",
    "managed_bot_created",
    "new_chat_members",
    "passport_data",
    "refunded_payment",
    "successful_payment",
    "users_shared",
    "web_app_data",
    "write_access_allowed",
];

const NOTICES: &[&str] = &[
    "boost_added",
    "channel_chat_created",
    "chat_background_set",
    "chat_owner_changed",
    "chat_owner_left",
    "checklist_tasks_added",
    "checklist_tasks_done",
    "delete_chat_photo",
    "direct_message_price_changed",
    "forum_topic_closed",
    "forum_topic_created",
    "forum_topic_edited",
    "forum_topic_reopened",
    "general_forum_topic_hidden",
    "general_forum_topic_unhidden",
    "gift",
    "gift_upgrade_sent",
    "giveaway_completed",
    "giveaway_created",
    "group_chat_created",
    "message_auto_delete_timer_changed",
    "migrate_from_chat_id",
    "migrate_to_chat_id",
    "new_chat_photo",
    "new_chat_title",
    "paid_message_price_changed",
    "pinned_message",
    "poll_option_added",
    "poll_option_deleted",
    "proximity_alert_triggered",
    "suggested_post_approval_failed",
    "suggested_post_approved",
    "suggested_post_declined",
    "suggested_post_paid",
    "suggested_post_refunded",
    "supergroup_chat_created",
    "unique_gift",
    "video_chat_ended",
    "video_chat_participants_invited",
    "video_chat_scheduled",
    "video_chat_started",
];

/// Content that is neither words nor files.
const OTHER_CONTENT: &[&str] = &[
    "checklist",
    "contact",
    "dice",
    "game",
    "giveaway",
    "giveaway_winners",
    "invoice",
    "location",
    "paid_media",
    "poll",
    "story",
    "venue",
];

pub(super) fn of(message: &Value, has_files: bool, has_text: bool) -> MessageKind {
    let members = || message.as_object().into_iter().flatten().filter(|(_, value)| is_set(value));
    let has_any = |names: &[&str]| members().any(|(name, _)| names.contains(&name.as_str()));
    if has_any(MEANT_FOR_THE_BOT) {
        MessageKind::Service
    } else if has_any(NOTICES) {
        MessageKind::Notice
    } else if has_any(OTHER_CONTENT) && !has_files {
        MessageKind::Other
    } else {
        MessageKind::of_content(has_files, has_text)
    }
}

/// A library that passes updates on may write an empty value for each absent member. An empty object is an event.
fn is_set(member: &Value) -> bool {
    match member {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(_) => true,
    }
}
