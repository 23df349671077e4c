import path from 'node:path';
import { Barrier, NO_TRACER, type Venue } from '../barrier/barrier.ts';
import { checkExpected } from '../barrier/expected.ts';
import { type FolderSetting, FolderTracer } from '../barrier/folder-tracer.ts';
import { Ledger } from '../barrier/ledger.ts';
import type { BuildGame } from '../game/build.ts';
import type { DevServer, ServerGame } from '../game/dev-server.ts';
import { Site } from '../game/site.ts';
import type { AppGame } from '../model/settings.ts';
import type { Stage, StageRequest } from '../model/stage.ts';
import type { Copies } from '../packaged/copies.ts';
import { abortable } from '../support/abortable.ts';
import { HarnessError } from '../support/errors.ts';
import { relativeTo } from '../support/files.ts';
import { splitQuery, splitUrl } from '../support/http.ts';
import { Queue } from '../support/queue.ts';
import type { Version } from '../support/versions.ts';
import type { AppStage } from './app/app-stage.ts';

/** Opens games for runs, side by side if need be, and keeps their dev servers warm in between. */
export class Stages {
  private readonly servers = new Map<string, Promise<DevServer>>();
  private readonly builds = new Queue();
  private readonly closing = new AbortController();
  private copies: Copies | undefined;

  open(request: StageRequest): Promise<Stage> {
    return request.game.kind === 'app' ? this.openApp(request, request.game) : this.openInProject(request);
  }

  async openApp(request: StageRequest, game: AppGame): Promise<AppStage> {
    const [{ AppStage }, { Copies }] = await Promise.all([
      import('./app/app-stage.ts'),
      import('../packaged/copies.ts'),
    ]);
    this.copies ??= new Copies();
    return AppStage.open(request, game, this.copies, (inner) => this.openInProject(inner));
  }

  private async openInProject(request: StageRequest): Promise<Stage> {
    const { game, root } = request;
    const expected = await checkExpected(request);
    switch (game.kind) {
      case 'folder':
        return openFolder(request, expected, { folder: game.root }, game.entry, game.base);
      case 'build': {
        const build = { cwd: game.cwd, sources: await abortable(this.build(game, request), request.signal) };
        return openFolder(request, expected, { folder: game.root, build }, game.entry);
      }
      case 'server': {
        const { origin, startedAt, libraries, failure } = await abortable(this.server(game, root), request.signal);
        const url = origin + splitUrl(game.url)[1].replaceAll('{port}', new URL(origin).port);
        return openServed(request, expected, game.cwd, { url, startedAt, detour: libraries.detour, failure });
      }
      case 'url':
        return openServed(request, expected, root, { url: game.url });
      case 'attach':
        return openServed(request, expected, root, {});
      case 'app':
        return new Barrier(await openLedger(request, expected), NO_TRACER, {});
    }
  }

  async close(): Promise<void> {
    this.closing.abort(new HarnessError('cancelled', 'The harness is closing.'));
    const stopping = [...this.servers.values()].map(async (server) => (await server).stop());
    this.servers.clear();
    await Promise.allSettled([...stopping, this.copies?.close(), this.builds.run(async () => {})]);
  }

  /** A build outlasts a call that gives up on it, so that the next call finds it done. */
  private async build(game: BuildGame, request: StageRequest): Promise<string[]> {
    const { ensureBuilt } = await import('../game/build.ts');
    const context = { root: request.root, results: resultFolders(request), signal: this.closing.signal };
    return this.builds.run(() => ensureBuilt(game, context));
  }

  private server(game: ServerGame, root: string): Promise<DevServer> {
    const key = JSON.stringify([game.command, game.cwd, splitUrl(game.url)[0]]);
    const earlier = this.servers.get(key);
    const next = async (): Promise<DevServer> => {
      const { findDevServer } = await import('../game/dev-server.ts');
      return findDevServer(game, root, await earlier?.catch(() => undefined), this.closing.signal);
    };
    const server = next();
    this.servers.set(key, server);
    return server;
  }
}

async function openFolder(
  request: StageRequest,
  expected: Version[],
  setting: FolderSetting,
  entry: string,
  base = '',
): Promise<Stage> {
  const site = new Site(setting.folder, resultFolders(request));
  const [page, query] = splitQuery(entry);
  const found = site.find(page);
  if (found.kind === 'missing') {
    const file = relativeTo(request.root, path.join(setting.folder, page));
    const message = `The game's page ${file} cannot be served: ${found.why ?? 'there is no such file'}.`;
    throw new HarnessError('load_failed', `${message} The \`game\` setting says where it is.`, {
      errors: [{ file, message }],
    });
  }
  const ledger = await openLedger(request, expected);
  // Not before the browser has been told to start.
  const { serveSite } = await import('../game/static-server.ts');
  const server = await serveSite(site, base, (sent) => tracer.onSend(sent));
  const tracer = new FolderTracer(ledger, setting, server.fileAt);
  const url = server.url + page.split('/').map(encodeURIComponent).join('/') + query;
  return new Barrier(ledger, tracer, { url, close: server.close });
}

async function openServed(request: StageRequest, expected: Version[], cwd: string, venue: Venue): Promise<Stage> {
  const { ServerTracer } = await import('../barrier/server-tracer.ts');
  const ledger = await openLedger(request, expected);
  return new Barrier(ledger, new ServerTracer(ledger, cwd, venue), venue);
}

async function openLedger({ root, sources }: StageRequest, expected: Version[]): Promise<Ledger> {
  const ledger = new Ledger(root, expected);
  for (const [name, hash] of Object.entries(sources)) await ledger.recordRead(path.resolve(root, name), hash);
  return ledger;
}

function resultFolders({ root, outDir }: StageRequest): [string, ...string[]] {
  return [path.join(root, 'design', 'tests', 'reports'), path.resolve(outDir)];
}
