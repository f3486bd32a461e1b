//! Cursors that can no longer be followed.

use albumd_proto::v1::WatchRequest;
use tonic_types::StatusExt;

use super::Client;

impl Client {
    pub(crate) async fn assert_expired(&self, cursor: String) {
        let status = self.watch(WatchRequest { cursor, ..Default::default() }).await.err().expect("a refusal");
        assert_eq!(status.get_details_error_info().unwrap().reason, "CURSOR_EXPIRED");
    }
}
