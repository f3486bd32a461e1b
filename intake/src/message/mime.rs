//! Reconciling the type that a file's first bytes suggest with the kind that its provider gave.

/// Containers whose first bytes do not say whether they hold pictures or only sound, as audio and as video.
const CONTAINERS: [(&[&str], &str, &str); 5] = [
    (&["mp4", "m4a", "x-m4v"], "audio/mp4", "video/mp4"),
    (&["quicktime"], "audio/mp4", "video/quicktime"),
    (&["webm"], "audio/webm", "video/webm"),
    (&["x-matroska"], "audio/x-matroska", "video/x-matroska"),
    (&["ogg"], "audio/ogg", "video/ogg"),
];

/// The type to show for a file of this kind whose bytes look like `detected`. `None` if the two cannot agree.
pub(super) fn of_kind(kind: &str, detected: &str) -> Option<String> {
    let (family, subtype) = detected.split_once('/')?;
    let container = CONTAINERS.iter().find(|(subtypes, ..)| subtypes.contains(&subtype));
    let agreed = match (kind, family) {
        ("audio" | "voice", "audio") | ("video" | "video_note", "video") | ("image", "image") => detected,
        ("animation", "image" | "video") => detected,
        ("audio" | "voice", _) => container?.1,
        ("video" | "video_note" | "animation", _) => container?.2,
        ("image", _) => return None,
        _ => detected,
    };
    Some(agreed.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_detected_type_never_contradicts_the_kind() {
        let cases = [
            ("audio", "video/mp4", Some("audio/mp4")),
            ("voice", "video/webm", Some("audio/webm")),
            ("audio", "audio/mpeg", Some("audio/mpeg")),
            ("video", "audio/m4a", Some("video/mp4")),
            ("video_note", "audio/ogg", Some("video/ogg")),
            ("animation", "image/gif", Some("image/gif")),
            ("image", "video/mp4", None),
            ("audio", "text/html", None),
            ("document", "video/mp4", Some("video/mp4")),
            ("", "image/png", Some("image/png")),
        ];
        for (kind, detected, shown) in cases {
            assert_eq!(super::of_kind(kind, detected).as_deref(), shown, "{kind} {detected}");
        }
    }
}
