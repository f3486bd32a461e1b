//! What a kind must supply for the suite, and the values that it writes into its payloads.

use serde_json::Value;

pub(super) use crate::{
    message::SendStatus,
    providers::test_sender::{CREDENTIAL, MARK, Sorted},
};

/// The provider's id of the message that an example is about.
pub(super) const ID: &str = "501";
pub(super) const WORDS: &str = "Is it in stock";
pub(super) const NEW_WORDS: &str = "Is it on sale";
pub(super) const CARD_WORDS: [&str; 3] = ["Opening hours", "When suits you", "Early morning"];
pub(super) const CHOICE_ID: &str = "slot-17";
pub(super) const CHOICE_TITLE: &str = "Tuesday";
pub(super) const CHOICE_DESCRIPTION: &str = "All day";
pub(super) const LATITUDE: f64 = 10.5;
pub(super) const LONGITUDE: f64 = -30.25;
pub(super) const PLACE_NAME: &str = "North gate";
pub(super) const ADDRESS: &str = "1 Mill Lane";
pub(super) const CONTACT_NAME: &str = "Ana Ruiz";
pub(super) const CONTACT_NUMBER: &str = "+15550100007";
pub(super) const VCARD: &str = "BEGIN:VCARD\nVERSION:3.0\nFN:Ana Ruiz\nTEL;type=CELL:+15550100007\nEND:VCARD";
pub(super) const THREAD: &str = "77";
pub(super) const QUOTED_ID: &str = "400";
pub(super) const QUOTED_WORDS: &str = "Words to forget";
/// The digits in the address of whoever sent the quoted message.
pub(super) const QUOTED_SENDER: &str = "15550100009";
/// The digits in a sender's other address.
pub(super) const ALIAS: &str = "15550100008";
pub(super) const SECRET: &str = "neverstored";
pub(super) const DOWNLOAD_URL: &str = "https://files.example/signed";
/// A provider's reason for a refusal, which repeats the source's [`CREDENTIAL`].
pub(super) const REASON: &str = "Because of nevershown";
pub(super) const FAILED: SendStatus = SendStatus::Failed(String::new());

/// Every row must be given, so a new row fails to compile until each kind has answered it.
///
/// Unless a row says otherwise, its message has the id [`ID`] and is from a customer.
pub(super) struct Examples {
    /// The format's name in the manual's table, if the kind has several.
    pub format: Option<&'static str>,
    /// It says [`WORDS`].
    pub text: Row,
    /// It has one file. Any link to that or to a preview is [`DOWNLOAD_URL`].
    pub file: Row,
    /// A card, a poll, an order or a form that shows [`CARD_WORDS`] in this order.
    pub card: Row,
    /// [`CHOICE_ID`] is picked, with [`CHOICE_TITLE`] and [`CHOICE_DESCRIPTION`] if the provider gives them. Its id may be any.
    pub choice: Row,
    /// [`LATITUDE`] and [`LONGITUDE`], with [`PLACE_NAME`] and [`ADDRESS`] if the provider gives them.
    pub place: Row,
    /// [`CONTACT_NAME`] and [`CONTACT_NUMBER`], or a file that is taken to hold [`VCARD`].
    pub contact: Row,
    /// It quotes [`QUOTED_ID`].
    pub quote: Row,
    /// It is in [`THREAD`].
    pub thread: Row,
    /// A message with [`WORDS`], and then its edit to [`NEW_WORDS`].
    pub edit: Row,
    /// A message with [`WORDS`], and then its deletion.
    pub deletion: Row,
    /// A past message with [`WORDS`], or one that another program answers.
    pub history: Row,
    /// The account has sent [`WORDS`], and nothing says through whom.
    pub echo: Row,
    /// The account has sent [`WORDS`] through an API.
    pub bot_echo: Row,
    /// A person at the account has sent [`WORDS`].
    pub staff_echo: Row,
    /// Routine events, which nobody should answer and no operator should have to see. Their ids may be any.
    pub notice: Row,
    /// Its sender is known by one address, and has another with the digits [`ALIAS`].
    pub alias: Row,
    /// An event that is no message, such as a reaction. It shows two addresses of one person, one with [`ALIAS`].
    pub alias_in_notice: Row,
    /// A body with [`SECRET`] in each member that holds a key or a credential. It need not be a message.
    pub secret: Row,
    /// A reply to [`QUOTED_ID`] that names [`QUOTED_SENDER`], or repeats [`QUOTED_WORDS`], or both.
    pub quoted_copy: Row,
    pub replies: Replies,
}

/// The provider's side of a reply with [`WORDS`] and [`MARK`]. A request may have more members than are given here.
pub(super) struct Replies {
    /// The body of the customer's message in a direct chat, which the reply answers and may quote.
    pub question: String,
    /// How the path of the request ends.
    pub path: &'static str,
    /// The members of the request.
    pub text: Value,
    /// The members that a quote adds.
    pub quote: Option<Value>,
    /// A `provider_json` that a worker may give, and the members that it adds.
    pub members: (Value, Value),
    /// Each is a `provider_json` that must be refused. The outermost members of the request need not be listed.
    pub forbidden: Vec<Value>,
    /// The answer that gives the reply the id [`ID`].
    pub accepted: Value,
    /// Other answers with their statuses. The cause must have the [`REASON`] of any that has one.
    pub answers: Vec<(u16, Value, Sorted)>,
    /// The path and the members of the request that shows typing.
    pub typing: Option<(&'static str, Value)>,
    /// Bodies that say how far the message [`ID`] has got.
    pub receipts: Vec<(String, SendStatus)>,
    /// The body of a receipt or an echo that repeats [`MARK`], as it is stored.
    pub marked: Option<String>,
}

/// A kind's examples for one row. Each is the bodies of one or more deliveries, and is checked by itself.
pub(super) struct Row(pub Vec<Vec<String>>);

/// The provider has no such thing.
pub(super) const NONE: Row = Row(Vec::new());

/// An example for each of these bodies.
pub(super) fn each(bodies: impl IntoIterator<Item = impl ToString>) -> Row {
    stories(bodies.into_iter().map(|body| [body]))
}

/// An example for each of these lists of bodies.
pub(super) fn stories(stories: impl IntoIterator<Item = impl IntoIterator<Item = impl ToString>>) -> Row {
    Row(stories.into_iter().map(|bodies| bodies.into_iter().map(|body| body.to_string()).collect()).collect())
}

/// The object `base` with these members too.
pub(super) fn with(mut base: Value, members: Value) -> Value {
    base.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    base
}
