//! `page_size`, `page_token` and `next_page_token`.

use albumd_platform::names::WorkspaceName;
use serde::{Serialize, de::DeserializeOwned};

use super::fields;
use crate::{
    error::Error,
    signing,
    store::{Page, PageRequest},
};

const DEFAULT_PAGE_SIZE: usize = 50;
const LARGEST_PAGE_SIZE: usize = 500;

/// The paging of one list in one workspace. Its tokens are good for no other.
pub(super) struct Paging<'a> {
    pub workspace: &'a WorkspaceName,
    pub list: &'static str,
}

impl Paging<'_> {
    pub(super) fn request<K: DeserializeOwned>(&self, page_size: i32, token: &str) -> Result<PageRequest<K>, Error> {
        let after = self.key(token)?;
        let size = match fields::count("page_size", page_size)? {
            0 => DEFAULT_PAGE_SIZE,
            size => size.min(LARGEST_PAGE_SIZE),
        };
        Ok(PageRequest { size, after })
    }

    /// The key in a token, or `None` for the first page.
    pub(super) fn key<K: DeserializeOwned>(&self, token: &str) -> Result<Option<K>, Error> {
        let foreign = || Error::Invalid("page_token", "it is not from this list in this workspace".into());
        (!token.is_empty()).then(|| signing::unpack(self.workspace, self.list, token).ok_or_else(foreign)).transpose()
    }

    /// The token for the page after this one, which is empty at the end of the list.
    pub(super) fn next_token<T, K: Serialize>(&self, page: &Page<T, K>) -> String {
        self.token(page.next.as_ref())
    }

    pub(super) fn token<K: Serialize>(&self, key: Option<&K>) -> String {
        key.map(|key| signing::pack(self.workspace, self.list, key)).unwrap_or_default()
    }
}
