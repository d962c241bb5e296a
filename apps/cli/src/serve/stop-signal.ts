import { constants } from 'node:os';

/** npm passes on the terminal's Ctrl-C, so one key press arrives twice. */
const echoMs = 1000;

/** Resolves at the first request to stop. Asking again later ends the process without waiting. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    let firstAtMs: number | undefined;
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => {
        firstAtMs ??= Date.now();
        if (Date.now() - firstAtMs > echoMs) process.exit(128 + constants.signals[signal]);
        resolve();
      });
    }
  });
}
