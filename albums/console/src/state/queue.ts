import { Query } from "./query";

/** The first pages of a queue. Queues are not in the change feed, so their owners refresh them. */
export class Queue<Front> {
  readonly front: Query<Front>;
  #pageCount = 1;

  constructor(read: (pageCount: number) => Promise<Front>) {
    this.front = new Query(() => read(this.#pageCount));
  }

  showMore(): Promise<void> {
    this.#pageCount += 1;
    return this.front.refresh();
  }
}
