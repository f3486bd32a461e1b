import { durationMs } from "@bufbuild/protobuf/wkt";
import type { Lateness } from "albumd/v1";
import { formatDuration } from "../model/time";
import { plural } from "../model/wording";

/** A bar for each length of gap, and a line at `quiet_period`. */
export function LatenessPlot({ lateness }: { lateness: Lateness }) {
  const { buckets, albums, albumsWithoutTotal, albumsSplit } = lateness;
  const quietPeriod = lateness.quietPeriod ? durationMs(lateness.quietPeriod) : 0;
  const most = Math.max(...buckets.map(({ children }) => children));
  if (most === 0) return <p class="muted">No album has had a second message yet.</p>;

  return (
    <figure class="card">
      <ol class="plot">
        {buckets.map(({ upTo, children }) => {
          const end = upTo ? durationMs(upTo) : Infinity;
          return (
            <li key={end} class={end > quietPeriod ? "warn" : "accent"}>
              <small>{upTo ? `up to ${formatDuration(end)}` : "longer"}</small>
              <span class="bar" style={{ "--share": children / most }} />
              <small>{children}</small>
              {end === quietPeriod && <small class="limit">quiet_period</small>}
            </li>
          );
        })}
      </ol>
      <figcaption class="muted">
        Of the latest {plural(albums, "album")}, {albumsWithoutTotal} gave no total. A gap longer than{" "}
        <code>quiet_period</code> splits such an album, which happened to {albumsSplit}.
      </figcaption>
    </figure>
  );
}
