// Which lines of the game's source a command's runs executed.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { mergeScriptCovs } from '@bcoe/v8-coverage';
import { isVendored } from '../../barrier/sources.ts';
import { type CountedScript, CoverageMeter } from '../../browser/coverage.ts';
import type { ScriptCoverage } from '../../model/coverage.ts';
import type { CoverageSummary, Shard } from '../../model/results.ts';
import { relativeTo, sha256, writeWhole } from '../../support/files.ts';
import { cached } from '../../support/once.ts';
import type { FreshOptions } from '../play/play-fresh.ts';
import type { Session } from '../session/session.ts';
import { type Origin, originOf } from './origin.ts';
import { restate } from './restate.ts';

/** Where `c8 report` looks unless it is told otherwise. */
const FOLDER = 'coverage/tmp';

interface Script {
  origin: Promise<Origin | undefined>;
  /** Added up over every load in every run. */
  counts: ScriptCoverage;
}

export class Coverage {
  private readonly scripts = new Map<string, Script>();

  constructor(private readonly root: string) {}

  /** The options that make one run count. */
  measure(): Pick<FreshOptions, 'beforeLoad' | 'beforeClose'> {
    let meter: CoverageMeter | undefined;
    return {
      beforeLoad(page) {
        meter = new CoverageMeter({
          isWanted: (url) => URL.canParse(url) && !isVendored(url),
          isStuck: () => page.isDead,
        });
        page.isReusable = false;
        return meter.start(page.tab);
      },
      beforeClose: async (session) => {
        for (const script of (await meter?.finish()) ?? []) await this.add(script, session);
      },
    };
  }

  /** Takes the place of the last command's data. Shards' files lie side by side, and `c8` adds them up. */
  async write(shard: Shard | undefined): Promise<CoverageSummary> {
    const result: ScriptCoverage[] = [];
    const files = new Set<string>();
    const untraced = new Set<string>();
    for (const script of this.scripts.values()) {
      const origin = await script.origin;
      for (const file of origin?.untraced ?? []) untraced.add(relativeTo(this.root, file));
      for (const { file, functions } of restate(script.counts.functions, origin?.parts ?? [])) {
        files.add(relativeTo(this.root, file));
        result.push({ scriptId: String(result.length), url: pathToFileURL(file).href, functions });
      }
    }
    const file = path.join(this.root, FOLDER, shard ? `harness-${shard.index}-of-${shard.total}.json` : 'harness.json');
    await writeWhole(file, JSON.stringify({ result }));
    return { path: file, files: [...files].sort(), untraced: [...untraced].sort() };
  }

  private async add({ url, text: parsed, functions }: CountedScript, { stage, routine }: Session): Promise<void> {
    const served = await stage?.served?.(url);
    if (!served) return;
    const text = parsed ?? served.text.replace(/^\ufeff/, '');
    const script = cached(this.scripts, `${served.fileOf(served.url.href)} ${sha256(text)}`, () => ({
      origin: originOf(text, served, routine.root),
      counts: { scriptId: '', url: '', functions: [] },
    }));
    script.counts = mergeScriptCovs([script.counts, { scriptId: '', url: '', functions }]) ?? script.counts;
    // Its map may be on a server that ends with this run.
    await script.origin;
  }
}
