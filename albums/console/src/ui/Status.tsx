import { durationMs, type Timestamp } from "@bufbuild/protobuf/wkt";
import type { ConsumerStatus, GetStatusResponse, Problem, SourceStatus } from "albumd/v1";
import { formatDuration, millis } from "../model/time";
import { usePolledQuery } from "../state/hooks";
import { LatenessPlot } from "./LatenessPlot";
import { Failure, Loading, ViewHeader } from "./parts";

export function Status() {
  const query = usePolledQuery(
    (api) => api.status.getStatus({}),
    () => false,
  );
  const status = query.data.value;
  const error = query.error.value;
  return (
    <>
      <ViewHeader title="Status" subtitle="Whether albumd is well, and what to do if it is not" />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it has nothing else by which a keyboard could scroll it */}
      <section class="scroller" aria-label="Status" tabIndex={0}>
        <div class="status">
          {error ? (
            <Failure title="The status did not load" error={error} retry={() => query.refresh()} />
          ) : status ? (
            <Sections status={status} />
          ) : (
            <Loading />
          )}
        </div>
      </section>
    </>
  );
}

type Ago = (time: Timestamp | undefined, ifAbsent: string) => string;

function Sections({
  status: { problems, sources, consumers, lateness, readAt },
}: {
  status: GetStatusResponse;
}) {
  const ago: Ago = (time, ifAbsent) =>
    time ? `${formatDuration(millis(readAt) - millis(time))} ago` : ifAbsent;
  return (
    <>
      {problems.length === 0 && <p class="callout good">All is well.</p>}
      {problems.map((problem) => (
        <ProblemNote key={`${problem.kind} ${problem.subject}`} problem={problem} />
      ))}
      <h2>Sources</h2>
      {sources.length === 0 && <p class="muted">None is known.</p>}
      {sources.map((source) => (
        <Figures key={source.name} name={source.name} figures={sourceFigures(source, ago)} />
      ))}
      <h2>Consumers</h2>
      {consumers.length === 0 && <p class="muted">None is configured, so no decision makes a job.</p>}
      {consumers.map((consumer) => (
        <Figures
          key={consumer.name}
          name={consumer.removed ? `${consumer.name} (removed)` : consumer.name}
          figures={consumerFigures(consumer, ago)}
        />
      ))}
      <h2>Time between an album’s messages</h2>
      {lateness && <LatenessPlot lateness={lateness} />}
    </>
  );
}

function ProblemNote({ problem: { summary, advice, isFault } }: { problem: Problem }) {
  return (
    <p class={`callout problem ${isFault ? "bad" : "warn"}`}>
      <strong>{summary}</strong>
      <span>{advice.split("`").map((part, i) => (i % 2 ? <code key={part}>{part}</code> : part))}</span>
    </p>
  );
}

type Figure = [label: string, value: string | bigint | undefined];

function sourceFigures({ lag, activity: known }: SourceStatus, ago: Ago): Figure[] {
  return [
    ["Last delivery", known && ago(known.lastDeliveryAt, "None yet")],
    ["Lag", lag && formatDuration(durationMs(lag))],
    ["Held", known?.held],
    ["Failed", known && known.failedFiles + known.failingForwards],
    ["Waiting", known && known.waitingChanges + known.waitingDownloads + known.waitingForwards],
  ];
}

function consumerFigures(consumer: ConsumerStatus, ago: Ago): Figure[] {
  return [
    ["Last claim", ago(consumer.lastClaimAt, "Never")],
    ["Oldest job", ago(consumer.oldestJobAt, "None")],
    ["Waiting", consumer.waiting],
    ["With a worker", consumer.leased],
    ["Dead", consumer.dead],
    ["In review", consumer.inReview],
  ];
}

function Figures({ name, figures }: { name: string; figures: Figure[] }) {
  return (
    <article class="card" aria-label={name}>
      <h3>{name}</h3>
      <dl class="figures">
        {figures.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value?.toLocaleString("en") ?? "Unknown"}</dd>
          </div>
        ))}
      </dl>
    </article>
  );
}
