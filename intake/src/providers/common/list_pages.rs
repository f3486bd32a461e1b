//! Fetching one page of a provider's list.

use std::time::Duration;

use http::Method;
use reqwest::RequestBuilder;
use serde_json::Value;
use tokio::time::sleep;
use url::Url;

use super::{
    api::read_answer,
    file::retry_after,
    file_api::FileApi,
    json,
    listing::{ListError, Listed},
};
use crate::message::Obstacle;

const LARGEST_PAGE: usize = 8 << 20;

/// A gateway downloads the files of a page before it answers.
const TIMEOUT: Duration = Duration::from_mins(2);

const TRIES: usize = 3;
const PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_mins(1);

impl Listed {
    /// The JSON at one of the API's own URLs. No redirect is followed, so the credentials go nowhere else.
    pub(crate) async fn get(
        &mut self,
        api: &FileApi,
        url: Url,
        authorize: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Value, ListError> {
        let mut tries = 0;
        loop {
            tries += 1;
            self.count_request()?;
            let request = api.request(Method::GET, url.clone()).map_err(|_| Obstacle::Unreachable)?;
            match answer_to(authorize(request)).await {
                Err(ListError { obstacle: Obstacle::Unreachable, retry_after, .. })
                    if tries < TRIES && retry_after <= Some(LONGEST_PAUSE) =>
                {
                    sleep(retry_after.unwrap_or(PAUSE)).await;
                }
                answer => return answer,
            }
        }
    }
}

async fn answer_to(request: RequestBuilder) -> Result<Value, ListError> {
    let response = request.timeout(TIMEOUT).send().await.map_err(|_| Obstacle::Unreachable)?;
    let obstacle = match response.status().as_u16() {
        200 => {
            let page = read_answer(response, LARGEST_PAGE).await.ok().and_then(|page| json::parse_any(&page).ok());
            return Ok(page.ok_or(Obstacle::Unreachable)?);
        }
        401 | 403 => Obstacle::Unauthorized,
        408 | 429 | 500.. => Obstacle::Unreachable,
        _ => Obstacle::Refused,
    };
    Err(ListError { obstacle, status: Some(response.status()), retry_after: retry_after(response.headers()) })
}

/// The elements of what must be a list. Taking anything else for an empty one would hide a loss.
pub(crate) fn entries(list: &Value) -> Result<&[Value], ListError> {
    Ok(list.as_array().ok_or(Obstacle::Unreachable)?)
}
