import path from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { relativeTo } from '../support/files.ts';
import { SERVED_FOLDERS } from '../support/http.ts';
import { realPath, stampOf } from '../support/versions.ts';
import { sourcePath } from './source-maps.ts';
import { isProjectFile } from './sources.ts';

/** Guesses which of the project's files someone else's server means by a URL. Only their contents can confirm it. */
export class UrlFiles {
  /** The game's page, once known. */
  page?: URL;
  private readonly realRoot: string;

  constructor(
    private readonly root: string,
    readonly cwd: string,
    private readonly expected: string[],
  ) {
    this.realRoot = realPath(root);
  }

  /** Existing files, likeliest first. */
  candidates(address: string): string[] {
    const direct = sourcePath(address, this.cwd);
    const files = direct ? [direct] : URL.canParse(address) ? this.guesses(new URL(address)) : [];
    return [...new Set(files.map((file) => this.underRoot(file)))].filter(
      (file) => isProjectFile(this.root, file) && this.isComparable(file) && stampOf(file),
    );
  }

  isExpected(file: string): boolean {
    return this.expected.includes(file);
  }

  private guesses(url: URL): string[] {
    const name = unescapeUrl(url.pathname).replace(/\/$/, '/index.html');
    const [, absolute] = /\/@fs(\/.*)/.exec(name) ?? [];
    if (absolute) return [path.resolve(absolute.replace(/^\/(?=[a-z]:)/i, ''))];
    // The server may put the whole game under the page's folder.
    const base = unescapeUrl(new URL('.', this.page ?? url).pathname);
    const names = name.startsWith(base) ? [name, name.slice(base.length - 1)] : [name];
    // A command such as `npm run dev` serves the project, wherever in it the command was stated.
    const folders = [this.cwd, this.root].flatMap((top) => SERVED_FOLDERS.map((folder) => path.join(top, folder)));
    return [
      ...names.flatMap((each) => folders.map((folder) => path.join(folder, each))),
      ...this.expected.filter((file) => names.some((each) => `/${relativeTo(this.root, file)}`.endsWith(each))),
      // Maps may name a source by its absolute path.
      path.resolve(name),
    ];
  }

  /** A deployed game need not be the working copy, unless the caller says that it is. */
  private isComparable(file: string): boolean {
    const local = /^(127(\.\d+){3}|\[::1\]|0\.0\.0\.0|(.+\.)?localhost)$/.test(this.page?.hostname ?? '');
    return local || this.isExpected(file);
  }

  /** Servers follow links before they name a file. */
  private underRoot(file: string): string {
    return isProjectFile(this.realRoot, file) ? path.join(this.root, path.relative(this.realRoot, file)) : file;
  }
}
