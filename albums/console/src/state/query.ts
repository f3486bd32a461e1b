import { batch, signal } from "@preact/signals";

/** The latest answer to a read that can be repeated. */
export class Query<T> {
  readonly data = signal<T | undefined>(undefined);
  readonly error = signal<unknown>(undefined);
  readonly #read: () => Promise<T>;
  #running: Promise<void> | undefined;
  #isStale = false;

  constructor(read: () => Promise<T>) {
    this.#read = read;
  }

  /** Reads again. However many calls come during a read, one more read follows it. */
  refresh(): Promise<void> {
    this.#isStale = true;
    this.#running ??= this.#run();
    return this.#running;
  }

  async #run(): Promise<void> {
    while (this.#isStale) {
      this.#isStale = false;
      try {
        const data = await this.#read();
        batch(() => {
          this.data.value = data;
          this.error.value = undefined;
        });
      } catch (error) {
        this.error.value = error;
      }
    }
    this.#running = undefined;
  }
}
