import type { Reporter, Suite } from '../harness/model/events.ts';
import { writeWhole } from '../harness/support/files.ts';
import type { ReporterContext } from './context.ts';

/** The suite report as JSON, a run at a time, so that a long suite is never one string. */
export function* jsonPieces({ runs, ...head }: Suite): Generator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"runs":[`;
  let separator = '\n';
  for (const run of runs) {
    yield separator + JSON.stringify(run);
    separator = ',\n';
  }
  yield '\n]}\n';
}

export default function json({ file }: ReporterContext): Reporter {
  return {
    async onEnd(suite) {
      if (file) return writeWhole(file, jsonPieces(suite));
      for (const piece of jsonPieces(suite)) await new Promise((written) => process.stdout.write(piece, written));
    },
  };
}
