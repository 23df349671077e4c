import path from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Code, ReceivedFile } from '../model/stage.ts';
import { asHarnessError, type HarnessError, loadFailed } from '../support/errors.ts';
import { namesIn, relativeTo } from '../support/files.ts';
import { fetchAnswer, fetchText } from '../support/http.ts';
import type { ToolError } from '../support/tool-errors.ts';
import { versionOf } from '../support/versions.ts';
import type { Ledger } from './ledger.ts';
import { type Arrival, compareServed } from './served-file.ts';
import { isScript, sameText, sourceMapOf, sourcesOf } from './source-maps.ts';
import { compareSource, isVendored, looksBuilt, type Traced } from './sources.ts';
import type { UrlFiles } from './url-files.ts';
import { compileErrors, isViteFallback, isViteOwn, isVitePointer, isViteSetting } from './vite.ts';
import { bundleErrors } from './webpack.ts';

/** The browser has no body to give for a response that is still streaming. */
const BODY_MS = 3000;
const BUNDLER_RUNTIME = /__webpack_require__|parcelRequire/;
const WEBPACK_MODULE = /(?<=# sourceURL=)webpack:\/\/[^?\n]+/g;

/** One load of a game from someone else's server: follows each response back to the project's files. */
export class PageLoad {
  /** What did not compile. */
  readonly errors: ToolError[] = [];
  /** What the server was not ready to serve. */
  readonly busy: string[] = [];
  fault?: HarnessError;
  /** A script arrived that could have been made of anything. */
  opaque = false;
  /** A bundle arrived, whose map lists its scripts only. */
  bundled = false;
  pageUntraced = false;
  fromVite = false;

  private readonly pending = new Set<Promise<void>>();
  private readonly texts = new Map<string, string>();
  private abandoned = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly files: UrlFiles,
    private readonly serverStartedAt?: number,
  ) {}

  receive(file: ReceivedFile): void {
    const tracing = this.trace(file)
      .catch((error) => {
        this.fault = asHarnessError(error);
      })
      .finally(() => this.pending.delete(tracing));
    this.pending.add(tracing);
  }

  async settle(): Promise<void> {
    await Promise.all(this.pending);
  }

  abandon(): void {
    this.abandoned = true;
  }

  async codeAt(url: URL): Promise<Code | undefined> {
    url.hash = '';
    const text = this.texts.get(url.href) ?? (await this.read(url));
    return text === undefined ? undefined : this.code(url, text);
  }

  private async trace(response: ReceivedFile): Promise<void> {
    const { status } = response;
    const url = new URL(response.url.replace(/#.*/, ''));
    if (!url.protocol.startsWith('http')) return;
    this.files.page ??= url;
    // Vite has just bundled a new dependency, and expects the page to load again.
    if (status === 504 && isViteOwn(url)) this.busy.push(url.pathname);
    this.fromVite ||= url.pathname.endsWith('/@vite/client');
    if (isViteOwn(url) || isVendored(url.pathname)) return;

    const candidates = this.files.candidates(url.href);
    const isGames = candidates.length > 0 || isScript(url.pathname) || url.pathname === this.files.page.pathname;
    if (status >= 500 && isGames) return this.noteCompileErrors(url, status, candidates[0]);
    if (status >= 300 && status !== 304) return;
    const type = headerOf(response, 'content-type').replace(/;.*/, '');
    const isPage = type === 'text/html';
    const isCode = /javascript|css/.test(type);
    // A dev server answers for a missing file with the game's page.
    if (isPage && !/^(\.html?)?$/.test(path.posix.extname(url.pathname))) {
      // Vite knows of a new public file only once its watcher has seen it.
      const isPublic = candidates.includes(path.join(this.files.cwd, 'public', unescapeUrl(url.pathname)));
      if (this.fromVite && isPublic) this.busy.push(url.pathname);
      return;
    }
    if (!isPage && !isCode && candidates.length === 0) return;

    const bytes = await wholeBody(response);
    const text = isPage || isCode ? bytes?.toString() : undefined;
    if (text !== undefined) this.texts.set(url.href, text);
    this.fromVite ||= isPage && /\/@vite\/client["']/.test(text ?? '');
    if (isCode && text) this.errors.push(...bundleErrors(text, this.files.cwd, this.ledger.root));
    if (isPage) await this.notePage(url, text ?? '', candidates);

    const arrival = { url, type, bytes, fromVite: this.fromVite, serverStartedAt: this.serverStartedAt };
    const found =
      isCode && text ? await this.followCode(arrival, candidates, text) : await this.followFile(arrival, candidates);
    this.record(found);
  }

  private record(found: Traced[]): void {
    if (this.abandoned) return;
    for (const { use, version, hash } of found) this.ledger.record(use, version, hash);
  }

  private async notePage(url: URL, text: string, candidates: string[]): Promise<void> {
    this.pageUntraced ||= candidates.length === 0;
    if (!this.fromVite) return;
    if (candidates.length === 0 && (await isViteFallback(url, text)))
      throw loadFailed(`There is no page ${url.pathname}: Vite answered with its index page instead.`);
    const folders = [...new Set([this.files.cwd, this.ledger.root])];
    const files = folders.flatMap((folder) => namesIn(folder).map((name) => path.join(folder, name)));
    this.record(await watched(files.filter(isViteSetting)));
  }

  private async followCode(arrival: Arrival, candidates: string[], text: string): Promise<Traced[]> {
    if (arrival.fromVite && isVitePointer(arrival.url, text)) return [];
    const mapped = await this.followMap(this.code(arrival.url, text));
    const self = mapped.find(({ version }) => candidates.includes(version.file));
    if (self?.use === 'given') return mapped;

    // A plugin may have rewritten the file before its map was made, so Vite is asked directly too.
    const isBundle = !arrival.fromVite && (mapped.length > 0 || BUNDLER_RUNTIME.test(text));
    const served = (await this.followFile(arrival, candidates)).find(({ use }) => use === 'given' || !isBundle);
    if (!arrival.fromVite && arrival.type.includes('javascript')) {
      this.bundled ||= mapped.length > 0;
      this.opaque ||= mapped.length === 0 && (!served || looksBuilt(this.ledger.root, served.version.file));
    }
    if (isBundle && mapped.length === 0 && !served) return this.followSourceUrls(text);
    if (served?.use !== 'given') return served && !self ? [...mapped, served] : mapped;
    // What was built earlier and is served from disk is as current as that file, unless its sources are expected.
    const others = mapped.filter((each) => each !== self);
    return [served, ...others.map((each) => this.unlessExpected(each))];
  }

  private async followMap(code: Code): Promise<Traced[]> {
    const map = await sourceMapOf(code);
    const found: Traced[] = [];
    for (const { url, text } of map ? sourcesOf(map) : []) {
      // Vite gives a script that has no map one that leads back to the script as it is served.
      if (text !== undefined && sameText(text, code.text)) continue;
      const best = await bestOf(this.files.candidates(url), (file) => compareSource(file, text));
      if (best) found.push(best);
    }
    return found;
  }

  /** By default webpack names the modules of a bundle without showing their text. An edit to them still counts. */
  private async followSourceUrls(text: string): Promise<Traced[]> {
    return watched([...text.matchAll(WEBPACK_MODULE)].flatMap(([url]) => this.files.candidates(url)));
  }

  private async followFile(arrival: Arrival, candidates: string[]): Promise<Traced[]> {
    const best = await bestOf(candidates, (file) => compareServed(file, arrival));
    if (!best) return [];
    // Servers make pages from templates and bundles in memory, whatever lies on disk under the same name.
    const doubtful = arrival.type === 'text/html' || looksBuilt(this.ledger.root, best.version.file);
    return [doubtful ? this.unlessExpected(best) : best];
  }

  private unlessExpected(traced: Traced): Traced {
    const excused = traced.use === 'outdated' && !this.files.isExpected(traced.version.file);
    return excused ? { ...traced, use: 'untraced' } : traced;
  }

  /** The browser keeps no body of a script that failed, so the server is asked again. */
  private async noteCompileErrors(url: URL, status: number, file: string | undefined): Promise<void> {
    const { root } = this.ledger;
    const answer = await fetchAnswer(url);
    const errors = answer && !answer.ok ? compileErrors(answer.text, this.files.cwd, root) : [];
    if (errors.length === 0) errors.push({ message: `${url.pathname} was answered with status ${status}` });
    this.errors.push(
      ...errors.map((error) => (error.file || !file ? error : { file: relativeTo(root, file), ...error })),
    );
    if (file) this.record(await watched([file]));
  }

  private code(url: URL, text: string): Code {
    return { url, text, read: (other) => this.read(other) };
  }

  private async read(url: URL): Promise<string | undefined> {
    return url.origin === this.files.page?.origin ? fetchText(url) : undefined;
  }
}

async function watched(files: string[]): Promise<Traced[]> {
  const versions = await Promise.all(files.map(versionOf));
  return versions.flatMap((version) => (version ? { use: 'watched', version, hash: version.hash } : []));
}

/** The first file that matches, or else what became of the likeliest. */
async function bestOf(
  files: string[],
  compare: (file: string) => Promise<Traced | undefined>,
): Promise<Traced | undefined> {
  let likeliest: Traced | undefined;
  for (const file of files) {
    const traced = await compare(file);
    if (traced?.use === 'given') return traced;
    likeliest ??= traced;
  }
  return likeliest;
}

async function wholeBody(response: ReceivedFile): Promise<Buffer | undefined> {
  const body = await Promise.race([response.body().catch(() => undefined), sleep(BODY_MS, undefined, { ref: false })]);
  const length = body?.length ?? 0;
  const whole = response.status !== 206 || headerOf(response, 'content-range') === `bytes 0-${length - 1}/${length}`;
  // An empty body may be one that the browser handed straight to a decoder.
  const lost = length === 0 && headerOf(response, 'content-length') !== '0';
  return body && whole && !lost ? Buffer.from(body.buffer, body.byteOffset, length) : undefined;
}

function headerOf({ headers }: ReceivedFile, name: string): string {
  return Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1] ?? '';
}
