//! Which index each list reads, and `WHERE` clauses that leave the planner no other.
//!
//! The planners have no statistics to go by, and a wrong choice reads all of history to find one rare account. So only
//! the chosen index's conditions are written plainly. The others are written in a form that no index can serve, such as
//! `chat_key + 0 = ?`.

use albumd_platform::{
    db::{Conn, IdIndex, Result, Row, Sql},
    names::WorkspaceName,
    people::IdFilter,
    sql,
};

use super::{
    category::{Category, NOT_MAIN_ACCOUNT, Wanted, of_provider},
    filter::Filter,
    keys::Keys,
    workspaces::{self, MainAccount},
};

/// An index of the list's table. `Chat` is `albums_by_chat` for albums, `jobs_by_chat` for jobs, and so on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Index {
    Chat,
    Sender,
    /// The part of the index by chat or by sender that has one key, of several that a person's addresses have.
    OneChat(i64),
    OneSender(i64),
    Account,
    Category(i64),
    /// One by workspace alone.
    Workspace,
    /// One that the caller gives the conditions of.
    Other,
}

/// What one list selects, apart from times and from where its page begins.
pub(crate) struct Selection<'a> {
    pub workspace: &'a WorkspaceName,
    pub filter: &'a Filter,
    pub categories: Wanted,
}

impl<'a> Selection<'a> {
    pub(crate) fn new(workspace: &'a WorkspaceName, filter: &'a Filter) -> Self {
        Self { workspace, filter, categories: Wanted::by(filter) }
    }

    /// As [`Self::new`], for a list of messages or albums that may use an index by account.
    pub(crate) async fn with_main_account(
        conn: &mut Conn,
        workspace: &'a WorkspaceName,
        filter: &'a Filter,
    ) -> Result<Self> {
        let (mut selection, account) = (Self::new(workspace, filter), &filter.scope.account);
        if !account.is_empty() {
            let main_account = workspaces::main_account(conn, workspace).await?;
            let is_main = main_account == Some(MainAccount(Keys::of(workspace).key(account)));
            selection.categories = selection.categories.in_account(is_main);
        }
        Ok(selection)
    }

    /// The index of messages or albums for the text that is likely to match the fewest rows, if that beats categories.
    pub(crate) fn index_by_text(&self) -> Option<Index> {
        let Filter { scope, sender_id, .. } = self.filter;
        let by_account = !scope.account.is_empty() && !self.categories.beats_an_account();
        let choices = [
            (!scope.conversation.is_empty(), Index::Chat),
            (!sender_id.is_empty(), Index::Sender),
            (by_account, Index::Account),
        ];
        choices.into_iter().find_map(|(applies, index)| applies.then_some(index))
    }

    /// A `WHERE` clause that reads this index.
    pub(crate) fn where_clause(&self, index: Index) -> Sql {
        let mut clause = match index {
            Index::Category(category) => sql!("WHERE workspace = ? AND category = ?", self.workspace, category),
            Index::Workspace => Sql::join([sql!("WHERE workspace = ?", self.workspace), self.categories.condition()]),
            _ => Sql::join([sql!("WHERE workspace || '' = ?", self.workspace), self.categories.condition()]),
        };
        if index == Index::Account {
            clause.push(sql!(NOT_MAIN_ACCOUNT));
        }
        let Filter { scope, sender_id, .. } = self.filter;
        match index {
            Index::Chat => clause.push(any_of("AND chat_key IN (", self.keys(&scope.conversation))),
            Index::Sender => clause.push(any_of("AND sender_key IN (", self.keys(sender_id))),
            Index::OneChat(key) => clause.push(sql!("AND chat_key = ?", key)),
            Index::OneSender(key) => clause.push(sql!("AND sender_key = ?", key)),
            _ => {}
        }
        if !scope.account.is_empty() {
            let condition = if index == Index::Account { "AND account_key = ?" } else { "AND account_key + 0 = ?" };
            clause.push(sql!(condition, Keys::of(self.workspace).key(&scope.account)));
        }
        for (column, filter) in [("chat_key", &scope.conversation), ("sender_key", sender_id)] {
            if !filter.is_empty() {
                clause.push(self.accepted_by(column, filter));
            }
        }
        clause
    }

    fn keys(&self, filter: &IdFilter) -> impl Iterator<Item = i64> {
        let keys = Keys::of(self.workspace);
        filter.ids().into_iter().map(move |id| keys.key(id))
    }

    /// The condition that a column has the id that was given, or an address of the same person in their account.
    fn accepted_by(&self, column: &'static str, filter: &IdFilter) -> Sql {
        let keys = Keys::of(self.workspace);
        let mut condition = Sql::join([sql!("AND ("), sql!(column), sql!("+ 0 = ?", keys.key(&filter.given))]);
        for person in &filter.people {
            condition.push(Sql::join([
                sql!("OR (account_key + 0 = ?", keys.key(&person.account)),
                of_provider(&person.provider),
                sql!("AND"),
                sql!(column),
                any_of("+ 0 IN (", person.addresses.iter().map(|address| keys.key(address))),
                sql!(")"),
            ]));
        }
        condition.push(sql!(")"));
        condition
    }

    /// Completes `select` to a query for some of the rows that may have this id from their provider.
    pub(super) async fn with_provider_id(
        &self,
        conn: &mut Conn,
        select: &'static str,
        index: &IdIndex,
        id: &str,
        limit: usize,
    ) -> Result<Sql> {
        let keys = index.has_one_of(index.possible_keys(conn, self.workspace, id).await?);
        Ok(Sql::join([sql!(select), self.where_clause(Index::Other), sql!("AND"), keys, sql!("LIMIT ?", limit)]))
    }

    /// The first `limit` rows, highest key first, of one index by text or else of all the wanted categories together.
    pub(super) async fn merge<T: Row, K: Ord>(
        &self,
        conn: &mut Conn,
        (table, by_text): (&'static str, Option<Index>),
        limit: usize,
        query: impl Fn(Index) -> Sql,
        key: fn(&T) -> K,
    ) -> Result<Vec<T>> {
        let indexes = match by_text {
            // An index is in order only within one key, so a database would sort all the rows of several.
            Some(Index::Chat) => self.keys(&self.filter.scope.conversation).map(Index::OneChat).collect(),
            Some(Index::Sender) => self.keys(&self.filter.sender_id).map(Index::OneSender).collect(),
            Some(index) => vec![index],
            None => self.wanted_categories(conn, table).await?,
        };
        let mut rows = Vec::new();
        for index in indexes {
            rows.extend(conn.all::<T>(query(index)).await?);
            rows.sort_unstable_by_key(|row| std::cmp::Reverse(key(row)));
            rows.truncate(limit);
        }
        Ok(rows)
    }

    async fn wanted_categories(&self, conn: &mut Conn, table: &'static str) -> Result<Vec<Index>> {
        let rows = || Sql::join([sql!("FROM"), sql!(table), sql!("WHERE workspace = ?", self.workspace)]);
        let all = conn.all(Sql::distinct("category", rows)).await?.into_iter().map(|(category,)| category);
        Ok(all.filter(|category| self.categories.includes(Category(*category))).map(Index::Category).collect())
    }
}

/// Completes `start`, which ends in `IN (`. A statement takes only one table of rows, which the caller may need.
pub(super) fn any_of(start: &'static str, keys: impl Iterator<Item = i64>) -> Sql {
    let keys = keys.enumerate().map(|(nth, key)| sql!(if nth == 0 { "?" } else { ", ?" }, key));
    Sql::join([sql!(start)].into_iter().chain(keys).chain([sql!(")")]))
}
