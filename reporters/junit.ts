import type { Reporter, Suite } from '../harness/model/events.ts';
import type { RunReport } from '../harness/model/results.ts';
import { isFlaky, titleOf } from '../harness/model/runs.ts';
import { writeWhole } from '../harness/support/files.ts';
import type { ReporterContext } from './context.ts';
import { explain, plainText } from './explain.ts';
import { markup, printable } from './words.ts';

type Attributes = Record<string, string | number | undefined>;

function attributes(values: Attributes): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => ` ${name}="${markup(String(value)).replaceAll('\n', '&#10;')}"`).join('');
}

function element(name: string, values: Attributes, text = ''): string {
  return `      <${name}${attributes(values)}>${markup(text)}</${name}>\n`;
}

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function outcome(report: RunReport): string {
  const { status, verdict, outcome } = report.result;
  if (status === 'macro') return element('skipped', { message: 'A macro: it was played, and has no check.' });
  if (isFlaky(report)) {
    return (report.retried ?? [])
      .map((each) => element('flakyFailure', { message: each.verdict, type: 'flaky' }))
      .join('');
  }
  if (status === 'pass') return '';
  const body = `${printable(verdict)}\n\n${plainText(explain(report, String))}`;
  return element(
    status === 'fail' ? 'failure' : 'error',
    { message: verdict, type: report.error ?? outcome.kind },
    body,
  );
}

function output({ result }: RunReport): string {
  const logs = result.logs.map(({ frame, level, text }) => `[frame ${frame}] ${level}: ${text}`);
  const pictures = [...result.screenshots.map((shot) => shot.path), ...result.visual.map((check) => check.diff)];
  // The form in which Jenkins and GitLab take attachments.
  const attachments = pictures.filter(Boolean).map((file) => `[[ATTACHMENT|${file}]]`);
  return element('system-out', {}, [...logs, ...attachments].join('\n'));
}

function testCase(report: RunReport): string {
  const { routine, metrics } = report.result;
  const head = attributes({
    name: titleOf(routine),
    classname: routine.file ?? routine.name,
    file: routine.file,
    time: seconds(report.startupMs + metrics.wallMs),
  });
  return `    <testcase${head}>\n${outcome(report)}${output(report)}    </testcase>\n`;
}

function* document({ suite, runs }: Suite): Generator<string> {
  const { pass, fail, error, macro } = suite.counts;
  const totals = { tests: pass + fail + error + macro, failures: fail, errors: error, time: seconds(suite.wallMs) };
  const timestamp = suite.startedAt.slice(0, 19);
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes({ name: 'harness', ...totals })}>\n`;
  yield `  <testsuite${attributes({ name: `harness ${suite.command}`, ...totals, skipped: macro, timestamp })}>\n`;
  for (const run of runs) yield testCase(run);
  yield '  </testsuite>\n</testsuites>\n';
}

/** JUnit XML. A failed check is a `failure`; a run that could not be judged is an `error`. */
export default function junit({ file }: Required<ReporterContext>): Reporter {
  return { onEnd: (suite) => writeWhole(file, document(suite)) };
}
