//! How long after each other the children of albums come, which shows whether `quiet_period` is long enough.

use std::time::Duration;

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

const BUCKET_ENDS_MILLIS: [u64; 8] = [100, 250, 500, 1_000, 2_000, 5_000, 10_000, 30_000];

/// When an album's live children came.
pub(crate) struct Arrivals {
    pub times: Vec<Time>,
    pub has_total: bool,
}

pub(crate) fn measure(albums: Vec<Arrivals>, quiet_period: Duration) -> pb::Lateness {
    let mut ends = Vec::from_iter(BUCKET_ENDS_MILLIS.map(Duration::from_millis).into_iter().chain([quiet_period]));
    ends.sort_unstable();
    ends.dedup();
    let bucket =
        |end: Option<Duration>| pb::LatenessBucket { up_to: end.and_then(|end| end.try_into().ok()), children: 0 };
    let mut lateness = pb::Lateness {
        quiet_period: quiet_period.try_into().ok(),
        buckets: ends.iter().copied().map(Some).chain([None]).map(bucket).collect(),
        albums: albums.len() as i32,
        ..Default::default()
    };
    for Arrivals { mut times, has_total } in albums {
        times.sort_unstable();
        let gaps = Vec::from_iter(times.windows(2).map(|pair| pair[1].since(pair[0])));
        gaps.iter().for_each(|gap| lateness.buckets[ends.partition_point(|end| end < gap)].children += 1);
        if !has_total {
            lateness.albums_without_total += 1;
            lateness.albums_split += i32::from(gaps.iter().any(|gap| *gap > quiet_period));
        }
    }
    lateness
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gap_is_counted_once_and_only_an_album_with_no_total_is_split() {
        let album = |seconds: &[i64], has_total| Arrivals {
            times: seconds.iter().copied().map(Time::from_seconds).collect(),
            has_total,
        };
        let albums = vec![album(&[3, 0, 3], false), album(&[0, 4], false), album(&[0, 60], true), album(&[], true)];
        let lateness = measure(albums, Duration::from_secs(3));

        let used = lateness.buckets.iter().filter(|bucket| bucket.children > 0);
        let used = Vec::from_iter(used.map(|bucket| (bucket.up_to.map(|end| end.to_string()), bucket.children)));
        let end = |text: &str| Some(text.to_owned());
        assert_eq!(used, [(end("0.100s"), 1), (end("3s"), 1), (end("5s"), 1), (None, 1)]);
        assert_eq!((lateness.albums, lateness.albums_without_total, lateness.albums_split), (4, 2, 1));
    }
}
