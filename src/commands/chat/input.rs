//! Finding the photos in a line that a customer has typed.
//!
//! A line is prose, so it cannot be split as a shell would split it: an apostrophe opens no quotation. Instead, a path
//! ends where a photo's extension does, and begins at the earliest word from which it names a file.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::{Context, bail, ensure};
use bytesize::ByteSize;
use glob::MatchOptions;
use regex::Regex;
use url::Url;

use crate::{client, commands::gateway::Photo};

const EXTENSIONS: [&str; 12] =
    ["avif", "bmp", "gif", "heic", "heif", "jfif", "jpeg", "jpg", "png", "tiff", "tif", "webp"];

/// Intake takes just under 24 MiB of files in one webhook.
const LARGEST_PHOTO: ByteSize = ByteSize::mib(23);
const MOST_PHOTOS: usize = 100;

/// Its first or second group ends where a path does: after an extension or a folder's `/*`, or after their closing quote.
///
/// Punctuation may follow a path, and so may the words of a language that has no spaces.
static END_OF_PATH: LazyLock<Regex> = LazyLock::new(|| {
    let end = format!(r"[^ ](?:\.(?i-u:{})|/\*)", EXTENSIONS.join("|"));
    Regex::new(&format!(r#"({end}['"])|({end})(?:[,;?!)\]]|[:.]*(?:[ \t]|$)|[^\x00-\x7f])"#))
        .expect("the pattern is valid")
});

pub(super) struct Said {
    pub text: String,
    pub photos: Vec<Photo>,
}

/// `None` for an empty line. It fails if any photo cannot be sent, so that no part of the line goes without it.
pub(super) fn read(line: &str) -> anyhow::Result<Option<Said>> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (text, paths) = match line.strip_prefix("/text ") {
        Some(text) => (text.into(), Vec::new()),
        None => split(line, files_named)?,
    };
    ensure!(paths.len() <= MOST_PHOTOS, "the line names {} photos, and may have {MOST_PHOTOS}", paths.len());
    let photos = paths.iter().map(|path| read_photo(path)).collect::<anyhow::Result<_>>()?;
    Ok(Some(Said { text, photos }).filter(|_| !line.is_empty()))
}

/// The line without its paths, and the files that `find` gives for them.
fn split(line: &str, find: impl Fn(&str) -> Vec<PathBuf>) -> anyhow::Result<(String, Vec<PathBuf>)> {
    let (mut texts, mut paths, mut from) = (Vec::new(), Vec::new(), 0);
    for end in END_OF_PATH.captures_iter(line).filter_map(|groups| Some(groups.get(1).or(groups.get(2))?.end())) {
        let part = &line[from..end];
        let ends_a_word = |it: char| it.is_whitespace() || !it.is_ascii() || ",;:?!([".contains(it);
        // After a letter only a whole path can begin, or a mistyped name could send the file that ends like it.
        let starts = part.match_indices(ends_a_word).filter_map(|(at, before)| {
            let start = at + before.len();
            (!before.starts_with(char::is_alphanumeric) || part[start..].starts_with(['/', '~', '\'', '"']))
                .then_some(start)
        });
        let starts = std::iter::once(0).chain(starts);
        let last_word = part.split_whitespace().last().unwrap_or(part);
        match starts.map(|start| (start, find(&part[start..]))).find(|(_, files)| !files.is_empty()) {
            Some((start, files)) => {
                texts.push(after_path(&part[..start], &paths).trim_end_matches(['(', '[', '“']));
                paths.extend(files);
                from = end;
            }
            None if last_word.contains("://") && !last_word.contains("file://") => {}
            None => bail!(
                "found no photo at {last_word:?}; put a space before a file's name, or begin a line of text with /text"
            ),
        }
    }
    texts.push(after_path(&line[from..], &paths));
    let texts = texts.into_iter().map(str::trim).filter(|text| !text.is_empty());
    Ok((Vec::from_iter(texts).join(" "), paths))
}

/// A text without the punctuation that belongs to the path before it, if there is one.
fn after_path<'a>(text: &'a str, earlier: &[PathBuf]) -> &'a str {
    if earlier.is_empty() { text } else { text.trim_start_matches([')', ']', '”', ',', '，']) }
}

/// A path may be written as it is or with a shell's quotes and escapes, as a `file:` URL, from `~`, or with wildcards.
fn files_named(written: &str) -> Vec<PathBuf> {
    let unquoted = shlex::split(written).and_then(|words| <[String; 1]>::try_from(words).ok()).map(|[word]| word);
    let mut files = [Some(written), unquoted.as_deref()].into_iter().flatten().map(expand).map(matches);
    files.find(|files| !files.is_empty()).unwrap_or_default()
}

fn expand(path: &str) -> PathBuf {
    let from_url = || Url::parse(path).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok();
    let from_home = || Some(std::env::home_dir()?.join(path.strip_prefix("~/")?));
    from_url().or_else(from_home).unwrap_or_else(|| path.into())
}

fn matches(pattern: PathBuf) -> Vec<PathBuf> {
    let is_photo = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
    };
    if is_photo(&pattern) {
        return vec![pattern];
    }
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    glob::glob_with(&pattern.to_string_lossy(), options).into_iter().flatten().flatten().filter(is_photo).collect()
}

fn read_photo(path: &Path) -> anyhow::Result<Photo> {
    let size = ByteSize(path.metadata().with_context(|| format!("cannot read {path:?}"))?.len());
    ensure!(size.0 > 0, "{path:?} is empty");
    ensure!(size <= LARGEST_PHOTO, "{path:?} has {size}, and a photo may have {LARGEST_PHOTO}");
    Ok(Photo { name: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes: client::read(path)? })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Reads a line in which `@` stands for a folder of files, and gives its text and its photos' names.
    fn read_in_folder(line: &str) -> Result<String, String> {
        let folder = tempfile::Builder::new().prefix("photos").tempdir().unwrap();
        fs::create_dir(folder.path().join("trip")).unwrap();
        for name in ["a.jpg", "my cat.JPG", "it's [1].png", "猫\u{202f}1.png", "trip/1.png", "trip/2.jpg", "trip/3.txt"]
        {
            fs::write(folder.path().join(name), name).unwrap();
        }
        fs::write(folder.path().join("empty.png"), "").unwrap();
        fs::File::create(folder.path().join("huge.png")).unwrap().set_len(LARGEST_PHOTO.0 + 1).unwrap();
        let said = read(&line.replace('@', folder.path().to_str().unwrap())).map_err(|error| error.to_string())?;
        let Said { text, photos } = said.ok_or("nothing")?;
        Ok(Vec::from_iter([text].into_iter().chain(photos.into_iter().map(|photo| photo.name))).join("|"))
    }

    #[test]
    fn paths_are_found_as_people_type_them_and_as_terminals_drop_them() {
        for (line, expected) in [
            ("@/a.jpg", "|a.jpg"),
            ("\u{feff}what's this? @/a.jpg\r", "what's this?|a.jpg"),
            ("is @/a.jpg better than @/my cat.JPG?", "is better than ?|a.jpg|my cat.JPG"),
            ("'@/my cat.JPG' \"@/a.jpg\" isn't it nice", "isn't it nice|my cat.JPG|a.jpg"),
            ("'@/my cat.JPG''@/a.jpg'", "|my cat.JPG|a.jpg"),
            (r"@/my\ cat.JPG @/it\'s\ \[1\].png ", "|my cat.JPG|it's [1].png"),
            (r"'@/it'\''s [1].png'", "|it's [1].png"),
            ("@/it's [1].png, @/猫\u{202f}1.png", "|it's [1].png|猫\u{202f}1.png"),
            ("file://@/my%20cat.JPG", "|my cat.JPG"),
            ("@/a.jpg,@/a.jpg", "|a.jpg|a.jpg"),
            ("this?'@/a.jpg'", "this?|a.jpg"),
            ("the cat (@/a.jpg)", "the cat|a.jpg"),
            ("[@/a.jpg] [@/a.jpg], which?", "which?|a.jpg|a.jpg"),
            ("这个@/a.jpg多少钱？", "这个 多少钱？|a.jpg"),
            ("@/a.jpg\u{3000}“@/a.jpg”", "|a.jpg|a.jpg"),
            ("@/trip/* and @/trip/*.png", "and|1.png|2.jpg|1.png"),
            ("see https://example.com/b.png and @/a.jpg", "see https://example.com/b.png and|a.jpg"),
        ] {
            assert_eq!(read_in_folder(line).as_deref(), Ok(expected), "{line}");
        }
    }

    #[test]
    fn other_text_is_left_as_it_is() {
        for line in
            ["/start", "it's \"5  o'clock", "do you take .png files?", "a.jpg.bak", ",", "Cargo.toml", "/* 好 */"]
        {
            assert_eq!(read_in_folder(line).as_deref(), Ok(line));
        }
        assert_eq!(read_in_folder("/text it is called b.jpg").as_deref(), Ok("it is called b.jpg"));
        assert_eq!(read_in_folder(" \t"), Err("nothing".into()));
    }

    #[test]
    fn a_photo_that_cannot_be_sent_stops_its_whole_line() {
        for (line, words) in [
            ("@/a.jpg typo.jpg", "no photo at \"typo.jpg\""),
            ("@/*.gif", "no photo at"),
            ("file://@/b.jpg", "no photo at"),
            ("@/empty.png", "is empty"),
            ("@/huge.png", "may have 23.0 MiB"),
            (&"@/a.jpg ".repeat(101), "101 photos"),
        ] {
            let error = read_in_folder(line).unwrap_err();
            assert!(error.contains(words), "{error}");
        }
    }
}
