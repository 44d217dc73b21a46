import { setMaxListeners } from 'node:events';

/**
 * The time that one region may take. It runs only while the region has a call under way, so that
 * waiting for a slower region between two steps of a command costs the others nothing.
 */
export class Deadline {
  readonly #controller: AbortController = new AbortController();
  readonly #passed: Promise<never>;
  #leftMs: number;
  #calls = 0;
  #since = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(seconds: number) {
    this.#leftMs = seconds * 1000;
    setMaxListeners(0, this.signal);
    this.#passed = new Promise((_, reject) => {
      this.signal.addEventListener('abort', () => reject(this.signal.reason));
    });
    this.#passed.catch(() => {});
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Fails when the time is up, even if the work is asleep between two retries. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    if (this.#calls++ === 0) {
      this.#since = performance.now();
      this.#timer = setTimeout(() => this.#controller.abort(), this.#leftMs);
    }
    try {
      return await Promise.race([work(), this.#passed]);
    } finally {
      if (--this.#calls === 0) {
        clearTimeout(this.#timer);
        this.#leftMs -= performance.now() - this.#since;
      }
    }
  }

  cancel(): void {
    this.#controller.abort();
  }
}
