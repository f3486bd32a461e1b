import { type Message, ReceiptState } from "../gen/albumd/v1/album_pb";
import type { Term } from "./wording";

/** The receipts from the worst to the best. */
const TERMS: [ReceiptState, Omit<Term, "meaning">][] = [
  [ReceiptState.FAILED, { label: "Not delivered", tone: "bad" }],
  [ReceiptState.ACCEPTED, { label: "Sent", tone: "plain" }],
  [ReceiptState.DELIVERED, { label: "Delivered", tone: "plain" }],
  [ReceiptState.READ, { label: "Read", tone: "accent" }],
];

/** How far all of these messages have got, if albumd sent them. */
export function receiptOf(messages: readonly Message[]): (Term & { state: ReceiptState }) | undefined {
  for (const [state, term] of TERMS) {
    const receipt = messages.find(({ receipt }) => receipt?.state === state)?.receipt;
    if (receipt) return { ...term, state, meaning: receipt.cause };
  }
  return undefined;
}
