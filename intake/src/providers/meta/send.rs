//! Sending replies through the Graph API. A chat's provider says which of Meta's platforms it is on.

use std::time::Duration;

use albumd_platform::identity::Scope;
use futures::future::BoxFuture;
use http::Method;
use url::Url;

use super::{messenger_send::Inbox, settings::Meta, whatsapp, whatsapp_send::PhoneNumber};
use crate::{
    message::{NotSent, Piece},
    providers::common::{
        outbound::Request,
        sending::{Call, Draft, Prepared, Sending, Target, Unfit, needs},
    },
};

/// An account with its token.
enum Account<'a> {
    WhatsApp(PhoneNumber<'a>),
    Inbox(Inbox<'a>),
}

impl Meta {
    /// An error is the key that the source lacks.
    fn account<'a>(&'a self, chat: &'a Scope) -> Result<Account<'a>, String> {
        match chat.provider == whatsapp::PROVIDER {
            true => PhoneNumber::of(self, chat).map(Account::WhatsApp),
            false => Inbox::of(self, chat).map(Account::Inbox),
        }
    }

    pub(super) fn post(&self, url: Url) -> Request {
        Request::new(&self.api_url.http, Method::POST, url).hiding(&*self.secrets)
    }
}

impl Sending for Meta {
    fn missing_keys(&self, chat: Option<&Scope>) -> Vec<String> {
        let keys = [("access_token", self.access_token.is_none()), ("page_tokens", self.page_tokens.is_empty())];
        match chat {
            Some(chat) => Vec::from_iter(self.account(chat).err()),
            None => keys.into_iter().filter(|(_, is_missing)| *is_missing).map(|(key, _)| key.into()).collect(),
        }
    }

    fn plan(&self, to: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        match self.account(&to.scope).map_err(|key| Unfit::CannotReply(needs(&key)))? {
            Account::WhatsApp(_) => PhoneNumber::plan(draft),
            Account::Inbox(inbox) => inbox.plan(draft),
        }
    }

    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>> {
        Box::pin(async move {
            match self.account(&call.to.scope).map_err(|key| NotSent::ForGood(needs(&key)))? {
                Account::WhatsApp(number) => number.prepare(call).await,
                Account::Inbox(inbox) => inbox.prepare(call).await,
            }
        })
    }

    /// WhatsApp shows it for 25 seconds and Messenger for 20. Instagram does not say.
    fn typing_interval(&self, to: &Target) -> Option<Duration> {
        self.account(&to.scope).ok().map(|_| Duration::from_secs(10))
    }

    fn set_typing<'a>(&'a self, to: &'a Target, is_on: bool) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            match self.account(&to.scope) {
                Ok(Account::WhatsApp(number)) if is_on => number.typing(to).ask().await.map(drop),
                Ok(Account::Inbox(inbox)) => inbox.typing(to, is_on).ask().await.map(drop),
                _ => Ok(()),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::providers::test_sender::{Sender, text_part};

    #[tokio::test]
    async fn whatsapp_goes_to_the_group_or_else_the_number_or_else_the_user_id() {
        for (mut message, kind, name, id) in [
            (json!({ "from": "200", "group_id": "G" }), "group", "to", "G"),
            (json!({ "from": "200", "from_user_id": "US.1" }), "individual", "to", "+200"),
            (json!({ "from_user_id": "US.1" }), "individual", "recipient", "US.1"),
        ] {
            message["id"] = json!("wamid.1");
            let value = json!({ "metadata": { "phone_number_id": "shop" }, "messages": [message] });
            let entry = json!({ "changes": [{ "field": "messages", "value": value }] });
            let mut sender =
                Sender::new("meta", json!({ "object": "whatsapp_business_account", "entry": [entry] })).await;
            if kind != "group" {
                sender.to.scope.conversation = "199".into();
            }
            let body = sender.send(sender.call(&text_part("b")), 200, &Value::Null).await.1[0].members();
            assert_eq!([&body["recipient_type"], &body[name]], [kind, id]);
        }
    }

    #[tokio::test]
    async fn an_instagram_account_with_a_page_takes_the_pages_call_and_token() {
        let event = json!({ "sender": { "id": "7" }, "message": { "mid": "1", "text": "a" } });
        let question = json!({ "object": "instagram", "entry": [{ "id": "account", "messaging": [event] }] });
        let alone = Sender::new("meta", &question).await;
        assert_eq!(alone.sending().missing_keys(Some(&alone.to.scope)), ["page_tokens.account"]);

        let linked = Sender::with_keys("meta", question, json!({ "instagram_pages": { "account": "page" } })).await;
        let (_, seen) = linked.send(linked.call(&text_part("b")), 200, &Value::Null).await;
        assert_eq!(seen[0].uri, "/page/messages?access_token=nevershown");
    }
}
