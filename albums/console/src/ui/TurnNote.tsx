import { jobTerm, mayNeedAnAnswer, noJobTerm, staleWords } from "../model/jobs";
import { isLate, type Note } from "../model/turns";
import { plural } from "../model/wording";
import { useAction } from "../state/action";
import { useWorkspace } from "../state/hooks";
import { PassingButton } from "./PassingButton";
import { ActionFailure, Chip, Time } from "./parts";

interface Props {
  note: Note;
  onOffer: () => Promise<unknown>;
}

/** Where a turn stands, with its answer if the chat lacks that. What made no job, a person can hand to a consumer. */
export function TurnNote({ note: { decisions, job, whyNoJob, answer }, onOffer }: Props) {
  const term = job ? jobTerm(job) : noJobTerm(whyNoJob, decisions[0]?.kind);
  const lateIds = decisions.every(isLate) ? decisions.flatMap(({ messageIds }) => messageIds) : [];
  const facts = [job?.consumer, lateIds.length > 0 && plural(lateIds.length, "late message")];
  const words = [term.meaning, job && staleWords(job)].filter(Boolean).join(" ");
  const state = (
    <p class="turn">
      <Chip term={term} />
      <small>{facts.filter(Boolean).join(" · ")}</small>
      {words && <bdi>{words}</bdi>}
    </p>
  );
  return (
    <>
      {answer ? (
        <div class="bubble answer" data-from="bot">
          <p dir="auto">{answer}</p>
          <footer>
            {state}
            <Time at={job?.sendBeganAt ?? job?.updatedAt} format="clock" />
          </footer>
        </div>
      ) : (
        state
      )}
      {!job && mayNeedAnAnswer(whyNoJob) && <HandOn decisions={decisions} onOffer={onOffer} />}
    </>
  );
}

function HandOn({ decisions, onOffer }: Pick<Note, "decisions"> & Pick<Props, "onOffer">) {
  const { api, consumers, mayAct } = useWorkspace();
  const { run, isBusy, failure } = useAction();
  if (!mayAct.value || consumers.length === 0) return null;

  async function offer(consumer: string) {
    for (const { id } of decisions) {
      await api.queues.offerDecision({ key: { case: "decisionId", value: id }, consumer });
    }
    await onOffer();
  }

  return (
    <>
      <p class="actions" aria-busy={isBusy}>
        {consumers.map((consumer) => (
          <PassingButton key={consumer} onClick={() => run(() => offer(consumer))}>
            Hand it to {consumer}
          </PassingButton>
        ))}
      </p>
      <ActionFailure failure={failure} />
    </>
  );
}
