import path from 'node:path';
import type { RunReport } from '../../model/results.ts';
import { routineCopy, routineFilesOf } from '../../model/runs.ts';
import { type Document, readDocument } from '../../routine/syntax/document.ts';
import { writeWhole } from '../../support/files.ts';

/** Keeps each routine as it ran beside the results, since the file itself is about to be edited. */
export class RoutineCopies {
  private readonly saved = new Set<string>();

  constructor(private readonly folder: string) {}

  async save(report: RunReport, root: string): Promise<void> {
    for (const file of routineFilesOf(report)) {
      const copy = routineCopy(report, file);
      if (copy === undefined || this.saved.has(copy)) continue;
      const document = asItRan(report, root, file);
      if (!document) continue;
      this.saved.add(copy);
      await writeWhole(path.join(this.folder, copy), document.source.text);
    }
  }
}

/** The routine's lines that the outcome is about. */
export function codeFrameOf(report: RunReport, root: string): string | undefined {
  const { span } = report.result.outcome;
  return span && asItRan(report, root, span.file)?.source.codeFrame(span);
}

function asItRan({ revision }: RunReport, root: string, file: string): Document | undefined {
  try {
    const document = readDocument(root, path.resolve(root, file));
    return document.sha256 === (revision[file] ?? document.sha256) ? document : undefined;
  } catch {
    return undefined;
  }
}
