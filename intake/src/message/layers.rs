//! The merge. A message's content is its layers laid over each other in order of rank.
//!
//! The layers form a set, so neither the order of deliveries nor their repetition can matter. A layer is dropped once a
//! higher one of its tier says everything that it does. That relation is transitive, so what remains is also the same
//! in any order, and a message that is edited a thousand times keeps one edit.

use minicbor::{Decode, Encode};
use serde_json::Value;

use super::fact::{Content, File, Layer, Link, Place, Tier};

/// Lowest rank first.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub(super) struct Layers(Vec<Layer>);

/// The file at one position, with everything that the layers know about it.
#[derive(Debug, PartialEq)]
pub(crate) struct MergedFile {
    /// Changes when an edit replaces the file.
    pub version: String,
    pub file: File,
    /// Best first.
    pub links: Vec<Link>,
}

impl Layers {
    pub(super) fn add(&mut self, layer: Layer) {
        if self.0.iter().any(|other| other.rank == layer.rank || other.covers(&layer)) {
            return;
        }
        self.0.retain(|other| !layer.covers(other));
        // Most messages never get a second layer, and a layer is large.
        self.0.reserve_exact(1);
        self.0.insert(self.0.partition_point(|other| other.rank < layer.rank), layer);
    }

    pub(super) fn iter(&self) -> std::slice::Iter<'_, Layer> {
        self.0.iter()
    }

    pub(super) fn best(&self, tier: Tier) -> Option<&Layer> {
        self.0.iter().rfind(|layer| layer.rank.tier == tier)
    }

    /// The layer that makes the message visible. A partial edit cannot, so it waits for its original.
    pub(super) fn basis(&self) -> Option<&Layer> {
        let whole_edit = || self.best(Tier::Edit).filter(|edit| edit.whole);
        [Tier::Original, Tier::History, Tier::Standby].into_iter().find_map(|tier| self.best(tier)).or_else(whole_edit)
    }

    /// The highest value of a field.
    pub(super) fn highest<'a, T>(&'a self, field: impl Fn(&'a Content) -> Option<T>) -> Option<T> {
        self.visible().iter().rev().find_map(|layer| field(&layer.content))
    }

    /// As [`Self::highest`], for a field that not even a whole edit hides by leaving it out.
    pub(super) fn highest_of_all<'a, T>(&'a self, field: impl Fn(&'a Content) -> Option<T>) -> Option<T> {
        self.0.iter().rev().find_map(|layer| field(&layer.content))
    }

    pub(super) fn sent_at(&self) -> Option<jiff::Timestamp> {
        self.highest_of_all(|content| content.sent_at)
    }

    /// Lets `change` rewrite each layer's content, and returns whether it changed any.
    pub(super) fn rewrite(&mut self, mut change: impl FnMut(&mut Content) -> bool) -> bool {
        self.0.iter_mut().fold(false, |changed, layer| change(&mut layer.content) | changed)
    }

    /// The provider's objects, merged member by member.
    pub(super) fn json(&self) -> String {
        match self.visible() {
            [only] if only.inherits.is_empty() => only.content.json.clone(),
            layers => {
                let inherited = layers.first().and_then(|edit| self.inherited_by(edit));
                let objects = layers.iter().filter_map(|layer| layer.content.json.parse::<Value>().ok());
                inherited
                    .into_iter()
                    .chain(objects)
                    .reduce(overlay)
                    .map(|merged| merged.to_string())
                    .unwrap_or_default()
            }
        }
    }

    fn inherited_by(&self, edit: &Layer) -> Option<Value> {
        let original = self.basis().filter(|_| !edit.inherits.is_empty())?;
        let Value::Object(mut members) = original.content.json.parse().ok()? else { return None };
        members.retain(|name, _| edit.inherits.contains(name));
        Some(members.into())
    }

    /// The files, matched by position.
    pub(super) fn files(&self) -> Vec<MergedFile> {
        let mut positions: Vec<MergedFile> = Vec::new();
        let mut an_edit_removed_some = false;
        for layer in self.visible() {
            let Some(files) = &layer.content.files else { continue };
            let is_edit = layer.rank.tier == Tier::Edit;
            for (position, file) in files.iter().enumerate() {
                match positions.get_mut(position) {
                    Some(merged) if is_edit && file.differs_from(&merged.file) => *merged = MergedFile::new(file, true),
                    Some(merged) => merged.overlay(file),
                    None => {
                        let is_new = layer.whole && !self.partial_basis_has(position, file);
                        positions.push(MergedFile::new(file, is_new || an_edit_removed_some));
                    }
                }
            }
            an_edit_removed_some |= is_edit && files.len() < positions.len();
            positions.truncate(files.len());
        }
        positions
    }

    /// Whether a whole edit repeats this file from an original that is not whole, so that the file keeps its id.
    fn partial_basis_has(&self, position: usize, file: &File) -> bool {
        let files = self.basis().filter(|basis| !basis.whole).and_then(|basis| basis.content.files.as_ref());
        files.and_then(|files| files.get(position)).is_some_and(|first| first.key.is_some() && first.key == file.key)
    }

    /// Forgets all that the message said.
    pub(super) fn strip(&mut self) {
        for layer in std::mem::take(&mut self.0) {
            self.add(layer.stripped());
        }
    }

    /// The layers that no whole layer hides.
    fn visible(&self) -> &[Layer] {
        &self.0[self.0.iter().rposition(|layer| layer.whole).unwrap_or(0)..]
    }
}

impl Layer {
    pub(super) fn stripped(self) -> Self {
        let content = Content {
            text: None,
            files: None,
            json: String::new(),
            choice: None,
            location: None,
            contacts: None,
            ..self.content
        };
        Self { content, ..self }
    }

    /// Whether `lower` adds nothing to this layer.
    fn covers(&self, lower: &Self) -> bool {
        self.rank.tier == lower.rank.tier
            && self.rank > lower.rank
            && (self.whole || self.content.covers(&lower.content))
    }
}

/// Whether `upper` has a value wherever `lower` does.
fn hides<T>(upper: &Option<T>, lower: &Option<T>) -> bool {
    upper.is_some() || lower.is_none()
}

impl Content {
    fn covers(&self, lower: &Self) -> bool {
        let Self {
            text,
            sent_at,
            sender_id,
            sender_name,
            conversation_name,
            conversation_type,
            album,
            files,
            json,
            thread_id,
            reply_to,
            kind,
            sender_aliases,
            author,
            choice,
            location,
            contacts,
        } = lower;
        hides(&self.text, text)
            && hides(&self.sent_at, sent_at)
            && (sender_id.is_none() || *sender_id == self.sender_id)
            && hides(&self.sender_name, sender_name)
            && hides(&self.sender_aliases, sender_aliases)
            && hides(&self.conversation_name, conversation_name)
            && hides(&self.conversation_type, conversation_type)
            && hides(&self.thread_id, thread_id)
            && hides(&self.reply_to, reply_to)
            && hides(&self.kind, kind)
            && hides(&self.author, author)
            && hides(&self.choice, choice)
            && hides(&self.location, location)
            && hides(&self.contacts, contacts)
            && (*album == Place::default() || *album == self.album)
            && (files.is_none() || *files == self.files)
            && (*json == self.json
                || matches!((self.json.parse(), json.parse()), (Ok(a), Ok(b)) if json_covers(&a, &b)))
    }
}

fn json_covers(upper: &Value, lower: &Value) -> bool {
    match (upper, lower) {
        (_, Value::Null) => true,
        (Value::Object(upper), Value::Object(lower)) => {
            lower.iter().all(|(key, lower)| upper.get(key).is_some_and(|upper| json_covers(upper, lower)))
        }
        (Value::Object(_) | Value::Null, _) => false,
        _ => true,
    }
}

/// Objects merge, null is absent, and anything else replaces.
fn overlay(lower: Value, upper: Value) -> Value {
    match (lower, upper) {
        (Value::Object(mut merged), Value::Object(upper)) => {
            for (key, value) in upper {
                let member = merged.entry(key).or_insert(Value::Null);
                *member = overlay(member.take(), value);
            }
            Value::Object(merged)
        }
        (lower, Value::Null) => lower,
        (_, upper) => upper,
    }
}

impl File {
    /// Whether these are other bytes. A new link or name alone does not say so.
    fn differs_from(&self, other: &Self) -> bool {
        fn clash<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_some() && b.is_some() && a != b
        }
        match (&self.key, &other.key) {
            (Some(key), Some(other)) => key != other,
            _ => {
                clash(&self.kind, &other.kind)
                    || clash(&self.mime_type, &other.mime_type)
                    || clash(&self.size, &other.size)
            }
        }
    }

    /// Attachment ids derive from this text: never change its form.
    fn version(&self) -> String {
        let [kind, mime_type] = [&self.kind, &self.mime_type].map(|part| part.as_deref().unwrap_or_default());
        self.key.clone().unwrap_or_else(|| format!("{kind} {mime_type} {}", self.size.unwrap_or_default()))
    }
}

impl MergedFile {
    /// The first file at a position is not `versioned`, so that its id is the same whichever layer tells of it first.
    fn new(file: &File, versioned: bool) -> Self {
        let version = if versioned { file.version() } else { String::new() };
        let mut merged = Self { version, file: File::default(), links: Vec::new() };
        merged.overlay(file);
        merged
    }

    fn overlay(&mut self, upper: &File) {
        let (upper, lower) = (upper.clone(), std::mem::take(&mut self.file));
        if let Some(link) = upper.link {
            self.links.retain(|known| *known != link);
            self.links.insert(0, link);
        }
        self.file = File {
            key: upper.key.or(lower.key),
            kind: upper.kind.or(lower.kind),
            mime_type: upper.mime_type.or(lower.mime_type),
            name: upper.name.or(lower.name),
            size: upper.size.or(lower.size),
            width: upper.width.or(lower.width),
            height: upper.height.or(lower.height),
            link: None,
            withheld: upper.withheld.or(lower.withheld),
            inline: upper.inline.or(lower.inline),
        };
    }
}
