// What other runs found out about this one: the monkey's shortest routine, the control run and the audit.
import type { AuditFinding, RunResult } from '../../../harness/model/results.ts';
import { grouped } from '../../../harness/support/words.ts';
import { type Child, card, h, table } from './dom.ts';
import { badge, type Kind } from './status.ts';

const KIND_OF_FINDING: Record<AuditFinding['status'], Kind> = {
  ok: 'pass',
  failed: 'fail',
  error: 'error',
  differs: 'flaky',
  skipped: 'macro',
};

export function shrunkRoutine({ monkey }: RunResult): Child {
  if (!monkey?.shrunk) return undefined;
  const { text, reproduces } = monkey.shrunk;
  const title = reproduces ? 'The shortest routine that shows it' : "The monkey's moves, which did not show it again";
  return card(title, `from ${grouped(monkey.moves)} moves, seed ${monkey.seed}`, h('div', 'entry', h('pre', {}, text)));
}

export function trials({ audit = [], control }: RunResult): Child {
  const link = (name: string, href: string | undefined): Child => (href ? h('a', { href }, name) : name);
  const rows = audit.map(({ check, status, detail, reportPath }) => {
    return [badge(KIND_OF_FINDING[status], status), link(check, reportPath), detail];
  });
  if (rows.length > 0) return card('Audit', '', table(rows));
  return control && card('Without its input', link('report', control.reportPath), h('p', 'note', control.verdict));
}
