const ON_SCREEN_MS = 5_000;
const OFF_SCREEN_MS = 5 * 60_000;

/** Which workspace's status to read next. Each costs a call, and there may be many thousands. */
export class CheckOrder {
  readonly onScreen = new Set<string>();
  /** When each was last taken. The one that has waited longest is first. */
  #takenAt = new Map<string, number>();
  #takes = 0;

  /** Those that are new come first, in the order given. */
  setNames(names: readonly string[]): void {
    const entries = names.map((name) => [name, this.#takenAt.get(name) ?? -OFF_SCREEN_MS] as const);
    this.#takenAt = new Map(entries.sort(([, a], [, b]) => a - b));
  }

  /** The next one that is due. Those on screen get every other turn, so that slow reads do not starve the rest. */
  take(now: number): string | undefined {
    const hasWaited = (name: string | undefined, ms: number) =>
      name !== undefined && now - (this.#takenAt.get(name) ?? now) >= ms;
    const shown = [...this.onScreen].find((name) => hasWaited(name, ON_SCREEN_MS));
    const [first] = this.#takenAt.keys();
    const oldest = hasWaited(first, OFF_SCREEN_MS) ? first : undefined;
    const name = this.#takes++ % 2 === 0 ? (shown ?? oldest) : (oldest ?? shown);
    if (name !== undefined && this.#takenAt.delete(name)) this.#takenAt.set(name, now);
    return name;
  }

  /** Has one whose read was broken off come first again. */
  giveBack(name: string): void {
    if (this.#takenAt.delete(name)) this.#takenAt = new Map([[name, -OFF_SCREEN_MS], ...this.#takenAt]);
  }
}
