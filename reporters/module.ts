import { pathToFileURL } from 'node:url';
import type { Reporter } from '../harness/model/events.ts';
import { compileModule } from '../harness/support/compile.ts';
import { HarnessError, messageOf } from '../harness/support/errors.ts';
import type { ReporterContext } from './context.ts';

const HOOKS: (keyof Reporter)[] = ['onBegin', 'onRunStart', 'onProgress', 'onRunEnd', 'onEnd'];

/** Node 20 cannot import TypeScript, so that is bundled in memory. */
async function importable(file: string): Promise<string> {
  const address = pathToFileURL(file).href;
  if (!/\.[cm]?ts$/.test(file)) return address;
  const { code } = await compileModule(file, {
    platform: 'node',
    format: 'esm',
    define: { 'import.meta.url': JSON.stringify(address) },
    banner: { js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(address)});` },
  });
  return `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`;
}

/** A user's reporter. Its default export is the reporter, a function that gives one, or a class of them. */
export async function loadReporter(file: string, context: ReporterContext): Promise<Reporter> {
  const hasHook = (value?: Reporter): boolean => HOOKS.some((hook) => typeof value?.[hook] === 'function');
  try {
    const { default: exported } = await import(await importable(file));
    if (hasHook(exported?.prototype)) return new exported(context);
    const reporter = typeof exported === 'function' ? await exported(context) : exported;
    if (!hasHook(reporter)) throw new Error(`its default export has none of ${HOOKS.join(', ')}`);
    return reporter;
  } catch (error) {
    throw new HarnessError('usage', `The reporter ${file} could not be loaded: ${messageOf(error)}`);
  }
}
