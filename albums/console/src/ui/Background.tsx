// The body of a card in either queue: who wrote what, what became of it, and what to do.
import type { JobStatus, Scope } from "albumd/v1";
import { addressesOf } from "../model/addresses";
import { type Advice, explainFlag } from "../model/advice";
import { jobTerm } from "../model/jobs";
import { hrefOf } from "../model/route";
import { flag, plural } from "../model/wording";
import type { LiveBackground } from "../state/background";
import { useWorkspace } from "../state/hooks";
import { hrefWithAlbum } from "../state/navigation";
import { Icon } from "./Icon";
import { Messages } from "./Messages";
import { PassingButton } from "./PassingButton";
import { Avatar, Chip, Failure, Loading, Time } from "./parts";

interface Props {
  scope: Scope | undefined;
  background: LiveBackground;
  /** The jobs to show, where the list has a fresher copy than the background. */
  jobs?: JobStatus[];
}

export function Background({ scope, background: { query, showMore }, jobs: listed }: Props) {
  const { names } = useWorkspace();
  const { album, otherIds = [], jobs = [], messages = [], messageIds = [] } = query.data.value ?? {};
  const error = query.error.value;
  const name = names.of(scope, messages[0]);
  const place = scope && [
    ...addressesOf([scope.conversationId, ...otherIds], scope.provider),
    scope.provider,
    scope.accountId,
  ];
  return (
    <>
      <div class="customer">
        <Avatar name={name} />
        <div class="titles">
          <a class="name" href={hrefOf({ view: "timeline", scope })} title="Open the conversation">
            <bdi>{name}</bdi>
          </a>
          <small>
            <bdi>{place?.join(" · ")}</bdi>
          </small>
        </div>
        {album && (
          <a class="link" href={hrefWithAlbum(album.id)}>
            Details
            <Icon name="right" />
          </a>
        )}
      </div>
      {album?.flags.map((which) => (
        <p key={which} class="fact">
          <Chip term={flag(which)} icon="flag" /> {explainFlag(which, album)}
        </p>
      ))}
      {!!error && <Failure title="Its messages did not load" error={error} retry={() => query.refresh()} />}
      {!error && !query.data.value && <Loading />}
      {query.data.value && (
        <div class="exchange" tabIndex={-1}>
          <Messages messages={messages} />
          {query.data.value.hasMore && (
            <PassingButton onClick={showMore}>
              Show more of these {plural(messageIds.length, "message")}
            </PassingButton>
          )}
          {(listed ?? jobs).map((job) => (
            <Outcome key={`${job.decision?.id} ${job.consumer}`} job={job} />
          ))}
        </div>
      )}
    </>
  );
}

/** What one consumer made of the messages. */
function Outcome({ job }: { job: JobStatus }) {
  const { consumer, hasReply, sendNote, sendBeganAt, lastError } = job;
  const noText = hasReply
    ? "The reply has no text."
    : sendBeganAt && "The worker did not record what it sent.";
  return (
    <div class="job-outcome">
      <p class="fact">
        <strong>{consumer}</strong>
        <Chip term={{ ...jobTerm(job), meaning: "" }} />
        {sendBeganAt && (
          <small>
            Send began <Time at={sendBeganAt} format="exact" />
          </small>
        )}
      </p>
      {sendNote ? (
        <div class="reply">
          <small>{hasReply ? "The reply" : "The worker’s note"}</small>
          <p dir="auto">{sendNote}</p>
        </div>
      ) : (
        noText && <small>{noText}</small>
      )}
      {lastError && lastError !== sendNote && <pre>{lastError}</pre>}
    </div>
  );
}

/** `verb` is what the button that hands it on says. */
export function WhatToDo({ advice: { check, dismiss, handOn }, verb }: { advice: Advice; verb: string }) {
  return (
    <dl class="advice">
      <dt>Check first</dt>
      <dd>{check}</dd>
      <dt>Dismiss if</dt>
      <dd>{dismiss}</dd>
      {handOn && <dt>{verb} if</dt>}
      {handOn && <dd>{handOn}</dd>}
    </dl>
  );
}
