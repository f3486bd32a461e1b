//! The console's bundle, which `console/` builds and the binary carries.

use axum::{Router, http::header, routing::get};
use tower_http::compression::CompressionLayer;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Each file's path, type and content.
const FILES: [(&str, &str, &str); 4] = [
    ("/", "text/html; charset=utf-8", include_str!("../../console/dist/index.html")),
    ("/console.js", "text/javascript; charset=utf-8", include_str!("../../console/dist/console.js")),
    ("/console.css", "text/css; charset=utf-8", include_str!("../../console/dist/console.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../../console/dist/icon.svg")),
];

pub(super) fn router() -> Router {
    let files = FILES.into_iter().fold(Router::new(), |router, (path, content_type, content)| {
        let headers = [
            (header::CONTENT_TYPE, content_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(path, get((headers, content)))
    });
    files.layer(CompressionLayer::new())
}
