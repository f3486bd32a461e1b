//! Every row of a database, for tests that must cover whichever tables the schema has.

use std::collections::{BTreeMap, BTreeSet};

use super::{Db, Sql};
use crate::sql;

fn made_up(text: String) -> Sql {
    sql!(text.leak())
}

impl Db {
    /// The name and the type of each column, by table.
    async fn columns(&self) -> BTreeMap<String, Vec<(String, String)>> {
        let query = match self.is_shared() {
            true => {
                "SELECT table_name::text, column_name::text, upper(data_type) FROM information_schema.columns
                 WHERE table_schema = current_schema()"
            }
            false => {
                "SELECT t.name, c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
            }
        };
        let rows = self.read().await.expect("a connection").all(sql!(query)).await.expect("the schema");
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        rows.into_iter().for_each(|(table, name, kind)| tables.entry(table).or_default().push((name, kind)));
        tables
    }

    /// Each table's rows as text, apart from the `ignored` tables.
    pub async fn contents(&self, ignored: &[&str]) -> BTreeMap<String, BTreeSet<String>> {
        let mut contents = BTreeMap::new();
        for (table, columns) in self.columns().await.into_iter().filter(|(table, _)| !ignored.contains(&&**table)) {
            let quoted = Vec::from_iter(columns.iter().map(|(name, _)| format!("quote({name})"))).join(" || ',' || ");
            let query =
                made_up(format!("SELECT {} FROM {table} t", if self.is_shared() { "t::text" } else { &quoted }));
            let rows = self.read().await.expect("a connection").all(query).await.expect("the rows");
            contents.insert(table, rows.into_iter().map(|(row,)| row).collect());
        }
        contents
    }

    /// Gives a workspace a row of nonsense in each table that has a `workspace` column and no row of it yet.
    pub async fn fill_tables_of(&self, workspace: &str, ignored: &[&str]) {
        for (table, columns) in self.columns().await.into_iter().filter(|(table, _)| !ignored.contains(&&**table)) {
            if columns.iter().all(|(name, _)| name != "workspace") {
                continue;
            }
            let value = |(name, kind): &(String, String)| match &**kind {
                "TEXT" if name == "workspace" => format!("'{workspace}'"),
                "TEXT" => format!("'{workspace}/nonsense'"),
                "BYTEA" => format!("CAST('{workspace}' AS {})", if self.is_shared() { "BYTEA" } else { "BLOB" }),
                _ => "1".into(),
            };
            let names = Vec::from_iter(columns.iter().map(|(name, _)| &**name)).join(", ");
            let values = Vec::from_iter(columns.iter().map(value)).join(", ");
            let insert = format!(
                "INSERT INTO {table} ({names}) SELECT {values}
                 WHERE NOT EXISTS (SELECT 1 FROM {table} WHERE workspace = '{workspace}')"
            );
            self.execute(made_up(insert)).await.expect("a row of nonsense");
        }
    }
}
