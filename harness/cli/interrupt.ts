const controller = new AbortController();

/** Aborts on Ctrl-C or SIGTERM, so that a command can end its runs and still write a true report. */
export const interrupted: AbortSignal = controller.signal;

/** A command that has not ended by then is stuck. Exiting still ends every child. */
const PATIENCE_MS = 5000;
const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 } as const;

let isPatient = false;

/** For a command whose work goes on after Ctrl-C. A second one still ends it. */
export function takeTimeToFinish(): void {
  isPatient = true;
}

export function listenForInterrupts(): void {
  for (const [signal, code] of Object.entries(EXIT_CODES)) {
    process.on(signal, () => {
      if (interrupted.aborted) process.exit(code);
      controller.abort();
      if (!isPatient) setTimeout(() => process.exit(code), PATIENCE_MS).unref();
    });
  }
}
