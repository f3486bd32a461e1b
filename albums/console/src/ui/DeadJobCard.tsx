import { JobAction, type JobStatus } from "albumd/v1";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { filterForTurn, resolveDeadJobs, turnOf } from "../api/queues";
import { deadJobAdvice } from "../model/advice";
import { type DeadTurn, jobTerm } from "../model/jobs";
import { plural } from "../model/wording";
import { useAction } from "../state/action";
import { useBackground } from "../state/background";
import { useLiveQuery, useWorkspace } from "../state/hooks";
import { useNote } from "../state/note";
import { ActionButton, type Attempt, Confirmation, Ending, NoteField } from "./ActionParts";
import { Background, WhatToDo } from "./Background";
import { Icon } from "./Icon";
import { ActionFailure, Time } from "./parts";

interface Props {
  turn: DeadTurn;
  /** It is there once the turn has left the queue. */
  leave: (() => void) | undefined;
  onChange: () => Promise<unknown>;
}

export function DeadJobCard({ selectBox, ...props }: Props & { selectBox: ComponentChildren }) {
  const { first, size } = props.turn;
  const { consumer, consumerRemoved, decision, attempts, updatedAt, scope, lastError, hasReply } = first;
  const background = useBackground({ scope, decision, albumId: decision?.albumId ?? "", consumer });
  return (
    <article class="card" aria-label="Dead job">
      <header>
        {selectBox}
        <span class="chip bad">{consumer}</span>
        {consumerRemoved && <span class="chip warn">Removed consumer</span>}
        <Time at={updatedAt} format="dayAndTime" />
      </header>
      <p class="stake">
        {hasReply
          ? "The reply was not delivered in full, so the customer may still be waiting."
          : `It stopped after ${plural(attempts, "attempt")}, so the customer may still be waiting.`}
        {size > 1 && ` It is one turn of ${size} jobs.`}
        {!lastError && " The worker gave no cause."}
      </p>
      <Background scope={scope} background={background} jobs={[first]} />
      {background.isRead && <Actions {...props} />}
    </article>
  );
}

function Actions({ turn, leave, onChange }: Props) {
  const { api, mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  const note = useNote(turn.key);
  const [isAsking, setAsking] = useState(false);
  const [attempt, setAttempt] = useState<Attempt>();
  const advice = deadJobAdvice(turn.first);

  const resolve = (action: JobAction) =>
    run(async () => {
      const resolved = await resolveDeadJobs(api, [filterForTurn(turn)], { action, note: note.text });
      setAttempt(resolved > 0 ? "won" : "lost");
      if (resolved > 0) note.set("");
      await onChange();
    });
  return (
    <>
      <WhatToDo advice={advice} verb="Requeue" />
      <div class="action-area">
        {leave && !isBusy && (
          <Ending attempt={attempt} note={note} leave={leave}>
            <HowItEnded job={turn.first} />
          </Ending>
        )}
        {mayAct.value && (
          <div class="field-row" aria-busy={isBusy}>
            <NoteField note={note} readOnly={!!leave} />
            <ActionButton isOver={!!leave} onPress={() => setAsking(true)}>
              Dismiss
            </ActionButton>
            {advice.handOn && (
              <ActionButton
                isMain={advice.main === "handOn"}
                isOver={!!leave}
                onPress={() => resolve(JobAction.REQUEUE)}
              >
                <Icon name="retry" />
                Requeue
              </ActionButton>
            )}
          </div>
        )}
        {isAsking && (
          <Confirmation
            yes="Yes, dismiss"
            isBusy={isBusy}
            isOver={!!leave}
            onYes={() => resolve(JobAction.DISMISS)}
            onCancel={() => setAsking(false)}
          >
            Dismiss this {turn.size > 1 ? "turn" : "job"}? No bot will answer it.
          </Confirmation>
        )}
        <ActionFailure failure={failure} />
        <small class="id">Decision {turn.first.decision?.id}</small>
      </div>
    </>
  );
}

function HowItEnded({ job: { decision, consumer } }: { job: JobStatus }) {
  const jobs = useLiveQuery(
    (api) => turnOf(api, decision?.id ?? "", consumer),
    () => false,
  ).data.value;
  const [job] = jobs ?? [];
  if (!job) return jobs ? "Its messages were removed." : "It has left the queue.";
  const note = job.operatorAction?.note;
  return (
    <>
      <strong>Now: {jobTerm(job).label}</strong>
      {note && <bdi> · {note}</bdi>}
    </>
  );
}
