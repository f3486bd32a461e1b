//! Fetching and printing a list that the API gives in pages.

use clap::Args;

use crate::{
    failure::Exit,
    output::{self, Format},
};

/// The flag that bounds a list.
#[derive(Args)]
pub(super) struct Limit {
    /// How many at most; 0 is all [default: 50]
    #[arg(long, short = 'n', global = true)]
    limit: Option<usize>,
}

pub(super) struct Gathered<T> {
    pub items: Vec<T>,
    are_all: bool,
}

impl Limit {
    pub(super) const ALL: Self = Self { limit: Some(0) };

    /// Someone who adds `--limit` to `--all` expects a trial run, and must not get the whole change.
    pub(super) fn refuse_with_all(&self) -> anyhow::Result<()> {
        match self.limit {
            Some(1..) => Err(Exit::Usage.because("--limit is for lists, and does not limit --all")),
            _ => Ok(()),
        }
    }

    /// Calls `page` with a size and a token until there are enough items or no more.
    pub(super) async fn gather<T>(
        &self,
        mut page: impl AsyncFnMut(i32, String) -> anyhow::Result<(Vec<T>, String)>,
    ) -> anyhow::Result<Gathered<T>> {
        let limit = Some(self.limit.unwrap_or(50)).filter(|limit| *limit > 0).unwrap_or(usize::MAX);
        let (mut items, mut token) = (Vec::new(), String::new());
        loop {
            let (found, next) = page((limit - items.len()).min(500) as i32, token).await?;
            items.extend(found);
            token = next;
            if token.is_empty() || items.len() >= limit {
                return Ok(Gathered { items, are_all: token.is_empty() });
            }
        }
    }
}

impl Format {
    /// Prints messages of the API as JSON or as a table.
    pub(super) fn list<T: prost::Name, const N: usize>(
        &self,
        Gathered { items, are_all }: &Gathered<T>,
        header: [&str; N],
        row: impl Fn(&T) -> [String; N],
        when_empty: &str,
    ) -> anyhow::Result<()> {
        if self.json {
            items.iter().try_for_each(output::message)?;
        } else {
            output::table(header, items.iter().map(row), when_empty)?;
        }
        if !are_all {
            output::note("There are more; --limit shows them.");
        }
        Ok(())
    }
}
