//! The words of a message, wherever Telegram puts them: in its text or caption, in rich blocks, or in a poll or the like.

use serde_json::Value;

use crate::providers::common::{details::elements, json::Lenient};

/// A line for each part, in the order in which a reader meets them. `None` if the message has no words.
pub(super) fn of(message: &Value) -> Option<String> {
    let own = message["text"].text().or_else(|| message["caption"].text());
    let mut lines = Vec::new();
    children(&message["rich_message"]).for_each(|block| push_lines(block, &mut lines));
    let poll = &message["poll"];
    lines.extend(["question", "description"].map(|name| inline(&poll[name])));
    lines.extend(elements(&poll["options"]).iter().map(|option| inline(&option["text"])));
    lines.push(inline(&poll["explanation"]));
    for card in ["checklist", "game", "invoice"].map(|name| &message[name]) {
        lines.extend(["title", "description", "text"].map(|name| inline(&card[name])));
        lines.extend(elements(&card["tasks"]).iter().map(inline));
    }
    lines.extend(["giveaway", "giveaway_winners"].map(|name| inline(&message[name]["prize_description"])));
    lines.push(["emoji", "value"].map(|name| inline(&message["dice"][name])).join(" "));

    lines.retain(|line| !line.trim().is_empty());
    let further = lines.join("\n");
    match own {
        _ if further.is_empty() => own,
        Some(own) if !own.is_empty() && own != further => Some(format!("{own}\n{further}")),
        _ => Some(further),
    }
}

/// A block's caption and credit stand under the blocks that it holds.
fn push_lines(block: &Value, lines: &mut Vec<String>) {
    lines.extend(["summary", "text", "expression"].map(|name| inline(&block[name])));
    lines.extend(elements(&block["cells"]).iter().map(row));
    children(block).for_each(|child| push_lines(child, lines));
    lines.extend([&block["caption"], &block["caption"]["credit"], &block["credit"]].map(inline));
}

/// Every block beneath `parent`, each before those that it holds. The limit on JSON's nesting bounds the depth.
pub(super) fn blocks(parent: &Value) -> Vec<&Value> {
    children(parent).flat_map(|block| std::iter::once(block).chain(blocks(block))).collect()
}

fn children(parent: &Value) -> impl Iterator<Item = &Value> {
    let in_items = elements(&parent["items"]).iter().flat_map(|item| elements(&item["blocks"]));
    elements(&parent["blocks"]).iter().chain(in_items)
}

fn row(cells: &Value) -> String {
    Vec::from_iter(elements(cells).iter().map(|cell| inline(&cell["text"]))).join("\t")
}

/// Rich text without its formatting.
fn inline(rich: &Value) -> String {
    match rich {
        Value::Array(parts) => parts.iter().map(inline).collect(),
        Value::Object(_) => {
            let members = ["text", "alternative_text", "expression"].map(|name| &rich[name]);
            members.into_iter().find(|member| !member.is_null()).map(inline).unwrap_or_default()
        }
        plain => plain.text().unwrap_or_default(),
    }
}
