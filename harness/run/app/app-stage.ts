import path from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { unlocated } from '../../barrier/locate.ts';
import { isRoot, PLAY_FLAGS } from '../../browser/flags.ts';
import type { Tab } from '../../browser/tab.ts';
import type { BarrierReport } from '../../model/results.ts';
import type { AppGame, Settings } from '../../model/settings.ts';
import type { SourceLocation, StackFrame } from '../../model/source.ts';
import type { ReceivedFile, Stage, StageListener, StageRequest } from '../../model/stage.ts';
import type { Copies, Loan } from '../../packaged/copies.ts';
import { checkExpected } from '../../packaged/expected.ts';
import { assertRunsHere, type Package } from '../../packaged/package.ts';
import { lastWords, mainProcessErrors, nameAt, pathAt, whyNotLoaded } from '../../packaged/symptoms.ts';
import { HarnessError } from '../../support/errors.ts';
import { isInside, relativeTo } from '../../support/files.ts';
import { shorten } from '../../support/words.ts';
import { App } from './app.ts';
import { gameWindow } from './game-window.ts';

/** Portals serve an upload from a folder of their own choosing. */
const PORTAL_PATH = '/html/1234567/';
const POLL_OUTPUT_MS = 250;

/** Opens the stage that lies under a package's: the server of a web build, and the barrier for the project's files. */
export type OpenStage = (request: StageRequest) => Promise<Stage>;

/** One start of a packaged game. The game's files go by their names in the package, and so does `expect`. */
export class AppStage implements Stage {
  url: string | undefined;
  readonly received: ((file: ReceivedFile) => void) | undefined;
  app: App | undefined;
  private readonly loaded = new Set<string>();
  private listener: StageListener | undefined;
  private polling: NodeJS.Timeout | undefined;
  private readonly toldOf = new Set<string>();

  private constructor(
    private readonly request: StageRequest,
    private readonly loan: Loan,
    private readonly inner: Stage,
    private readonly expect: Record<string, string>,
  ) {
    this.url = inner.url;
    if (!this.isWeb) this.received = ({ url }) => this.noteLoaded(url);
  }

  static async open(request: StageRequest, game: AppGame, copies: Copies, open: OpenStage): Promise<AppStage> {
    const loan = await copies.borrow(game, request.outDir);
    const { info, contents, entry } = loan.package;
    const isOnDisk = (name: string): boolean =>
      name in request.sources || path.resolve(request.root, name) === game.path;
    const claims = Object.entries(request.expect ?? {});
    const onDisk = Object.fromEntries(claims.filter(([name]) => isOnDisk(name)));
    const packaged = Object.fromEntries(claims.filter(([name]) => !isOnDisk(name)));
    try {
      await checkExpected(loan.package, packaged);
      assertRunsHere(loan.package);
      const page = contents.pathOf(entry.name);
      const site = { kind: 'folder', root: path.dirname(page), entry: path.basename(page), base: PORTAL_PATH } as const;
      const inner = await open({ ...request, expect: onDisk, game: info.platform === 'web' ? site : game });
      return new AppStage(request, loan, inner, packaged);
    } catch (error) {
      await loan.giveBack();
      if (error instanceof HarnessError) error.details.package = info;
      throw error;
    }
  }

  get package(): Package {
    return this.loan.package;
  }

  get isWeb(): boolean {
    return this.package.info.platform === 'web';
  }

  /** The app, not yet started. It ends with the stage. */
  newApp(flags: string[], settings: Settings): App {
    this.app = new App(this.package, { flags, settings, signal: this.request.signal });
    return this.app;
  }

  /** Starts the app, and gives its game's window, ready to load `url` with the probe. */
  async openTab(settings: Settings): Promise<Tab> {
    const app = this.newApp(PLAY_FLAGS, settings);
    try {
      const link = await app.start();
      await app.ask(link.watchWindows());
      const window = await gameWindow(app, link, settings);
      this.url = window.url;
      const whyClosed = (): string => `The app closed its window, or ended.${lastWords(app.output)}`;
      return await app.ask(link.adopt(window, () => app.stop(), whyClosed));
    } catch (error) {
      return app.explain(error);
    }
  }

  listen(listener: StageListener): void {
    this.listener = listener;
    // Only the end of the app's output is kept, so it is read as it grows.
    this.polling ??= setInterval(() => this.poll(), POLL_OUTPUT_MS).unref();
    for (const warning of this.package.warnings) listener.warn(warning);
    if (!this.isWeb && isRoot()) listener.warn("The app's sandbox was turned off, because the harness runs as root.");
  }

  /** Tells the listener of the errors that no page sees. */
  poll(): void {
    for (const message of mainProcessErrors(this.app?.output ?? '')) this.tell('crash', message);
  }

  /** The name in the package that a URL of the game stands for, whether or not there is such a file. */
  nameOf(url: string): string | undefined {
    const { contents, entry } = this.package;
    if (!this.isWeb) return nameAt(contents, url);
    const site = new URL(PORTAL_PATH, this.url).href;
    if (!url.startsWith(site)) return undefined;
    return path.posix.join(path.posix.dirname(entry.name), percentDecode(url.slice(site.length).replace(/[?#].*/, '')));
  }

  describeFailedLoad(url: string, reason: string): string | undefined {
    if (!this.canTrace(url)) return undefined;
    const name = this.nameOf(url);
    return `${whyNotLoaded(this.package.contents, url, name) ?? `Failed to load ${name}`} (${reason})`;
  }

  noteLoaded(url: string): void {
    const name = this.nameOf(url);
    if (name !== undefined) this.loaded.add(name);
    else if (pathAt(url) && !this.package.inPlace) {
      this.tell('load', `The game loaded ${pathAt(url)} from outside the package. Players do not have that file.`, url);
    }
  }

  inSync(): Promise<boolean> {
    return this.inner.inSync();
  }

  include(file: string, bytes: Uint8Array): void {
    this.inner.include(file, bytes);
  }

  async locate(frame: StackFrame): Promise<SourceLocation> {
    const file = this.nameOf(frame.url);
    if (file === undefined || !this.package.contents.has(file)) return unlocated(frame);
    const line = (await this.package.contents.text(file)).split('\n')[frame.line - 1];
    return { ...unlocated(frame), file, text: line && shorten(line, 200) };
  }

  async report(): Promise<BarrierReport> {
    const { contents, info } = this.package;
    const { root } = this.request;
    const inner = await this.inner.report();
    const loaded: Record<string, string> = {};
    const revision: Record<string, string> = {};
    for (const name of this.loaded) if (contents.has(name)) loaded[name] = await contents.hash(name);
    for (const [name, hash] of Object.entries(inner.revision)) {
      const file = path.resolve(root, name);
      if (this.isWeb && isInside(contents.root, file)) loaded[relativeTo(contents.root, file)] = hash;
      else revision[name] = hash;
    }

    const { matchesAgent, notLoaded } = await checkExpected(this.package, this.expect, loaded);
    const isTraced = this.canTrace(this.url ?? '');
    const artifact = relativeTo(root, info.artifact) || '.';
    const isOutdated = await this.loan.isOutdated();
    return {
      revision: { ...loaded, ...revision, [artifact]: info.sha256 },
      matchesAgent: matchesAgent ?? inner.matchesAgent,
      matchesDisk: !isOutdated && inner.matchesDisk !== false,
      changedDuringRun: [...inner.changedDuringRun, ...(isOutdated ? [artifact] : [])],
      notLoaded: isTraced ? notLoaded : [],
      unverified: isTraced ? [] : notLoaded,
      package: info,
    };
  }

  confirm(report: BarrierReport): void {
    this.inner.confirm(report);
  }

  async close(): Promise<void> {
    clearInterval(this.polling);
    await Promise.all([this.app?.stop(), this.inner.close()]);
    await this.loan.giveBack();
  }

  /** Behind an app's own scheme or server, nothing says which file a URL is. */
  private canTrace(url: string): boolean {
    return url.startsWith(this.isWeb ? 'http:' : 'file:');
  }

  private tell(kind: 'crash' | 'load', message: string, url?: string): void {
    if (!this.toldOf.has(message)) this.listener?.error({ kind, message, url });
    this.toldOf.add(message);
  }
}
