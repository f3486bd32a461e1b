//! The media store, as the harness sees it from outside.

use std::{fs, path::PathBuf};

use futures::{StreamExt, stream};

use crate::support::s3::{S3, files_under};

pub(super) enum Store {
    Folder(PathBuf),
    Bucket(Box<S3>),
}

impl Store {
    /// The path of every file, whole or not.
    pub(super) async fn paths(&self) -> Vec<String> {
        match self {
            Self::Folder(folder) => files_under(folder).iter().map(|path| path.display().to_string()).collect(),
            Self::Bucket(s3) => [s3.objects().await, s3.part_paths().await].concat(),
        }
    }

    /// The first line of each of these files.
    pub(super) async fn first_lines(&self, paths: Vec<String>) -> Vec<String> {
        let first_line = async |path: String| {
            let bytes = match self {
                Self::Folder(_) => fs::read(path).unwrap_or_default(),
                Self::Bucket(s3) => s3.read(&path).await,
            };
            String::from_utf8_lossy(bytes.split(|byte| *byte == b'\n').next().unwrap()).into()
        };
        stream::iter(paths).map(first_line).buffered(16).collect().await
    }
}
