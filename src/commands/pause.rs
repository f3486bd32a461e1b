//! `albumd pause` and `albumd resume`.

use std::{path::Path, time::Duration};

use albumd_platform::{identity::Scope, people::lookup_text, time::Time};
use albumd_proto::v1 as pb;
use clap::Args;

use super::describe;
use crate::{
    client::{Client, Remote},
    failure::Exit,
    output::{self, when},
};

const LONGEST_PAUSE: Duration = Duration::from_hours(30 * 24);

#[derive(Args)]
pub(crate) struct Pause {
    #[command(flatten)]
    conversation: Conversation,
    /// For how long, from now. At most 30 days
    #[arg(long = "for", default_value = "1h", value_parser = humantime::parse_duration, value_name = "DURATION")]
    length: Duration,
}

#[derive(Args)]
pub(crate) struct Conversation {
    /// The conversation's id or the customer's phone number. Or its provider, account and id, as `status` prints them
    #[arg(required = true, num_args = 1..=3, allow_negative_numbers = true, value_name = "CONVERSATION")]
    words: Vec<String>,
    /// Its provider, if several have a conversation with this id
    #[arg(long)]
    provider: Option<String>,
    /// Its account, if several have one
    #[arg(long, value_name = "ID")]
    account: Option<String>,
    /// Only for this consumer [default: every consumer]
    #[arg(long, value_name = "NAME")]
    consumer: Option<String>,
    #[command(flatten)]
    remote: Remote,
}

impl Pause {
    pub(crate) async fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let Self { conversation, length } = self;
        if length.is_zero() || length > LONGEST_PAUSE {
            return Err(Exit::Usage.because("--for: expected a duration above zero and of at most 30 days"));
        }
        let client = &mut conversation.remote.connect(file).await?;
        // The API would pause an id that nobody has written from, and so would hide a typing mistake.
        let found = conversation.find(client).await?.ok_or_else(|| conversation.not_found(client))?;
        let paused = conversation.set_pause(client, found.scope, length).await?;
        // A bot's token shortens no pause that came from a person, and another consumer's may last longer too.
        let last_end = conversation.find(client).await?.and_then(|found| found.paused_until).map(Time::from);
        let end = Time::now() + length;
        let longer = last_end.filter(|last| *last > end + Duration::from_mins(1));
        let longer = longer.map(|last| format!(" An earlier pause lasts until {}.", when(last))).unwrap_or_default();
        Ok(output::line(format_args!("Paused {paused} until {}.{longer}", when(end)))?)
    }
}

impl Conversation {
    pub(crate) async fn resume(self, file: Option<&Path>) -> anyhow::Result<()> {
        let client = &mut self.remote.connect(file).await?;
        let (scope, was_paused) = match (self.find(client).await?, self.scope()?) {
            (Some(found), _) => (found.scope, found.paused_until.is_some()),
            // A pause outlives the messages of its conversation.
            (None, whole) if !whole.provider.is_empty() && !whole.account.is_empty() => (Some(whole.into()), true),
            (None, _) => return Err(self.not_found(client)),
        };
        let resumed = self.set_pause(client, scope, Duration::ZERO).await?;
        Ok(output::line(if was_paused { format!("Resumed {resumed}.") } else { format!("{resumed} was not paused.") })?)
    }

    fn scope(&self) -> anyhow::Result<Scope> {
        let [provider, account] = [&self.provider, &self.account].map(|flag| flag.as_deref().unwrap_or_default());
        let [provider, account, conversation] = match &self.words[..] {
            [id] if !id.trim().is_empty() => [provider, account, id.trim()],
            [provider, account, id] => [provider, account, id].map(String::as_str),
            _ => return Err(Exit::Usage.because("expected a conversation's id, or its provider, account and id")),
        };
        Ok(Scope { provider: provider.into(), account: account.into(), conversation: conversation.into() })
    }

    fn not_found(&self, client: &Client) -> anyhow::Error {
        let within =
            if self.provider.is_some() || self.account.is_some() { " in that provider and account" } else { "" };
        client.not_found(&format!("no conversation has the id {:?}{within}; try `albumd search`", self.words.join(" ")))
    }

    async fn find(&self, client: &mut Client) -> anyhow::Result<Option<pb::Conversation>> {
        let as_given = self.scope()?;
        let as_digits = Scope { conversation: lookup_text(&as_given.conversation), ..as_given.clone() };
        for scope in [as_given, as_digits] {
            let request = pb::ListConversationsRequest { scope: Some(scope.into()), ..Default::default() };
            match &client.albums.list_conversations(request).await?.into_inner().conversations[..] {
                [] => {}
                [only] => return Ok(Some(only.clone())),
                several => {
                    let scopes = Vec::from_iter(several.iter().map(|one| describe::scope(one.scope.as_ref())));
                    return Err(
                        Exit::Usage.because(format!("several have that id, so name one: {}", scopes.join(", ")))
                    );
                }
            }
        }
        Ok(None)
    }

    /// Returns the words for what it has paused.
    async fn set_pause(
        &self,
        client: &mut Client,
        scope: Option<pb::Scope>,
        length: Duration,
    ) -> anyhow::Result<String> {
        let for_whom = self.consumer.as_ref().map(|name| format!(" for {name}")).unwrap_or_default();
        let (words, consumer) =
            (describe::scope(scope.as_ref()) + &for_whom, self.consumer.clone().unwrap_or_default());
        let request = pb::PauseConversationRequest { scope, consumer, duration: Some(length.try_into()?) };
        client.queues.pause_conversation(request).await?;
        Ok(words)
    }
}
