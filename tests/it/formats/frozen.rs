//! What a release has stored, and what it stored that with, never changes.

use std::{fs, path::Path};

use sha2::{Digest, Sha256};

use crate::support::s3::files_under;

/// Add to it at each release. A change of a digest here is a mistake in the file that it names.
const FROZEN: [(&str, &str); 11] = [
    ("albums/migrations/0001_initial.sql", "c23060f875fb62a4328d1fe031c91014"),
    ("albums/migrations/0002_format_2.sql", "597ee050518c19f67ca78b44dc17bb08"),
    ("albums/migrations/0003_format_3.sql", "a433efc7c35406205bc310da47fef23d"),
    ("intake/migrations/0001_initial.sql", "97310cd0768957c342565d804d2ac317"),
    ("intake/migrations/0002_format_2.sql", "bd0458bbe6bb13f1c663da976b979f61"),
    ("intake/migrations/0003_format_3.sql", "57b6b2c729e71205ca413065e72dbb55"),
    ("platform/src/db/dictionary_1.zstd", "6f48c16c519711bbb0afd0e76666dd26"),
    ("tests/it/formats/1", "37ec82feb902fa9f46944b1c1450d4f8"),
    ("tests/it/formats/1-full", "015b75eb4cd92d7a3b178e8a6a34a942"),
    ("tests/it/formats/2-full", "c80a7b2a4487cc2a1d76780b325b8f93"),
    ("tests/it/formats/3-full", "a2102b05b22b4c3746f772c0f5eaea68"),
];

#[test]
fn no_released_migration_or_fixture_has_changed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (name, expected) in FROZEN {
        let path = root.join(name);
        let files = if path.is_dir() { files_under(&path) } else { vec![path] };
        let mut names = Vec::from_iter(files.iter().map(|file| file.strip_prefix(root).unwrap().to_str().unwrap()));
        names.sort_unstable();
        let mut digest = Sha256::new();
        for name in names {
            digest.update(name);
            digest.update(Sha256::digest(fs::read(root.join(name)).unwrap()));
        }
        assert_eq!(hex::encode(&digest.finalize()[..16]), expected, "{name} has changed");
    }
}
