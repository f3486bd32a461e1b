//! The way from a body to what is stored of it. Webhooks, polls and replays all go through [`Source::read`].

use albumd_platform::identity::digest;
use bytes::Bytes;
use serde_json::Value;

use super::{Arrived, ArrivingBody, LARGEST_MESSAGE, Source, replace_members};
use crate::message::{Change, Fact, Item, ParsedBody, Skip, Tier};

const MOST_ATTACHMENTS: usize = 256;

impl Source {
    /// Cleans and parses one delivery. Returns the body to store, and what it says.
    pub(crate) fn read(&self, mut body: Bytes) -> (Bytes, ParsedBody) {
        let mut payload = self.provider.decode(&body);
        if let Some(cleaning) = self.provider.cleaning() {
            if payload.is_err() {
                body = replace_members(&body, &cleaning.unsafe_names(), |_| r#""removed":null"#.into()).into();
                // What kept it from being parsed may have gone with them.
                payload = self.provider.decode(&body);
            }
            if let Ok(payload) = &mut payload {
                cleaning.clean(payload);
                body = self.provider.encode(payload).into();
            }
        }
        let parsed = self.parse_payload(&body, payload);
        (body, parsed)
    }

    /// Reads each delivery in a body that was fetched. Its inline files are left for the provider's API to give.
    pub(crate) fn read_whole(&self, body: &[u8]) -> impl Iterator<Item = (Bytes, ParsedBody)> + use<'_> {
        self.take_apart_whole(body).parts.into_iter().map(|part| self.read(part))
    }

    /// Parts a body into its deliveries and its inline files.
    pub(crate) fn take_apart(&self, body: ArrivingBody) -> Arrived {
        let cleaning = self.provider.cleaning();
        // Files and secrets are found by the names of members, which are other bytes in UTF-16.
        if body.is_utf16() && (cleaning.is_some() || !self.provider.inline_places().is_empty()) {
            return self.take_apart_whole(encoding_rs::UTF_8.decode(body.text()).0.as_bytes());
        }
        let (body, files) = body.finish();
        Arrived { parts: cleaning.and_then(|cleaning| cleaning.split(&body)).unwrap_or_else(|| vec![body]), files }
    }

    fn take_apart_whole(&self, body: &[u8]) -> Arrived {
        let mut whole = ArrivingBody::new(self.provider.inline_places());
        whole.push(body);
        self.take_apart(whole)
    }

    /// Parses a body that [`Self::read`] has cleaned before.
    pub(crate) fn parse(&self, body: &[u8]) -> ParsedBody {
        self.parse_payload(body, self.provider.decode(body))
    }

    /// Whatever is wrong with a payload becomes an unreadable item.
    fn parse_payload(&self, body: &[u8], payload: Result<Value, Skip>) -> ParsedBody {
        let body_hash: [u8; 32] = digest(&[body]);
        let (mut forward_in, mut awaited_id, mut copies) = (None, None, Vec::new());
        let mut has_untraceable_copy = false;
        let mut sightings = payload.as_ref().map(|payload| self.provider.sightings(payload)).unwrap_or_default();
        let items = payload.and_then(|mut payload| {
            let forwarding = self.provider.forwarding().filter(|forwarding| forwarding.wants(&payload));
            forward_in = forwarding.map(|forwarding| forwarding.queue(&payload));
            let acknowledging = self.provider.acknowledging().filter(|_| forward_in.is_none());
            awaited_id = acknowledging.and_then(|acknowledging| acknowledging.awaited_id(&payload));
            if let Some(quoting) = self.provider.quoting() {
                // A redaction that finds nothing erased visits every copy, and removes only the untraceable ones.
                has_untraceable_copy = quoting.redact(&mut payload, &mut |mention| {
                    let id = mention.message_id.clone().filter(|_| mention.is_copy);
                    copies.extend(id.map(|id| (mention.scope.clone(), id)));
                    None
                });
            }
            self.provider.parse(&payload)
        });
        let mut items = items.unwrap_or_else(|skip| vec![Item::skipped(skip)]);
        let unclaimed = self.name_accounts(&mut items);
        sightings.extend(items.iter().filter_map(Item::sighting));
        for (item, index) in items.iter_mut().zip(0..) {
            let Ok(Fact { change: Change::Layer(layer), .. }) = &mut item.fact else { continue };
            layer.rank.body_hash = u64::from_be_bytes(std::array::from_fn(|at| body_hash[at]));
            layer.rank.item = index;
            layer.forwarded = forward_in.is_some();
            if layer.rank.tier == Tier::Edit && layer.content.sender_id.is_none() {
                layer.editor_id.clone_from(&item.sender_id);
            }
            if layer.content.json.len() > LARGEST_MESSAGE {
                item.fact = Err(Skip::unreadable("the message is larger than 512 KiB"));
            } else if layer.content.files.as_ref().is_some_and(|files| files.len() > MOST_ATTACHMENTS) {
                item.fact = Err(Skip::unreadable(format!("the message has more than {MOST_ATTACHMENTS} attachments")));
            }
        }
        ParsedBody { body_hash, items, forward_in, copies, has_untraceable_copy, awaited_id, sightings, unclaimed }
    }
}
