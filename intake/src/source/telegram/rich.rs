//! The words of a message, wherever Telegram puts them: in its text or caption, in rich blocks, or in a poll.

use serde_json::Value;

use crate::source::json::Lenient;

/// A line for each part, in the order in which a reader meets them. `None` if the message has no words.
pub(super) fn text(message: &Value) -> Option<String> {
    let own = message["text"].text().or_else(|| message["caption"].text());
    let mut lines = Vec::new();
    for block in blocks(&message["rich_message"]) {
        lines.extend(["summary", "text", "expression"].map(|name| inline(&block[name])));
        lines.extend(list(&block["cells"]).iter().map(row));
        lines.extend([&block["caption"], &block["caption"]["credit"], &block["credit"]].map(inline));
    }
    let poll = &message["poll"];
    lines.extend(["question", "description"].map(|name| inline(&poll[name])));
    lines.extend(list(&poll["options"]).iter().map(|option| inline(&option["text"])));
    lines.push(inline(&poll["explanation"]));

    lines.retain(|line| !line.trim().is_empty());
    let further = lines.join("\n");
    match own {
        _ if further.is_empty() => own,
        Some(own) if !own.is_empty() && own != further => Some(format!("{own}\n{further}")),
        _ => Some(further),
    }
}

/// Every block beneath `parent`, each before those that it holds. The limit on JSON's nesting bounds the depth.
pub(super) fn blocks(parent: &Value) -> Vec<&Value> {
    let in_items = list(&parent["items"]).iter().flat_map(|item| list(&item["blocks"]));
    let children = list(&parent["blocks"]).iter().chain(in_items);
    children.flat_map(|block| std::iter::once(block).chain(blocks(block))).collect()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn row(cells: &Value) -> String {
    Vec::from_iter(list(cells).iter().map(|cell| inline(&cell["text"]))).join("\t")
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
