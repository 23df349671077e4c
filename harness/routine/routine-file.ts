import { dirname, parse } from 'node:path';
import { relativeTo } from '../support/files.ts';
import { once } from '../support/once.ts';
import { type Document, parseDocument, readDocument } from './syntax/document.ts';
import { Problems } from './syntax/problems.ts';
import type { MapNode } from './syntax/tree.ts';

/** A routine as it is written, before any argument is put in: a file, or inline data. */
export interface Written {
  readonly name: string;
  readonly root: string;
  /** Where its paths start from. */
  readonly folder: string;
  readonly file?: string;
  readonly sources: Record<string, string>;
  /** Adds what is wrong with the syntax to `problems`, and throws when that leaves nothing to read. */
  tree(problems: Problems): MapNode;
}

/** Read and parsed once, and only as far as is asked. */
export class RoutineFile implements Written {
  readonly file: string;
  readonly folder: string;
  readonly #syntax = new Problems();
  readonly #document = once((): Document => readDocument(this.root, this.path));
  readonly #tree = once((): MapNode => parseDocument(this.#document(), this.#syntax));

  constructor(
    readonly root: string,
    readonly path: string,
  ) {
    this.file = relativeTo(root, path);
    this.folder = dirname(path);
  }

  get name(): string {
    return this.stated('name')?.[0] ?? parse(this.path).name;
  }

  get sources(): Record<string, string> {
    return { [this.file]: this.#document().sha256 };
  }

  /** The words under a top-level key, however wrong the rest is. Undefined when the file cannot be parsed. */
  stated(key: string): string[] | undefined {
    try {
      // Looking a name up asks this of every file, and most need not be parsed to answer.
      if (!this.#document().source.text.includes(key)) return [];
      const node = this.#tree().entries.get(key)?.node;
      const items = node?.kind === 'list' ? node.items : [node];
      return items.flatMap((item) => (item?.kind === 'scalar' && item.written ? [item.written] : []));
    } catch {
      return undefined;
    }
  }

  tree(problems: Problems): MapNode {
    const tree = this.#tree();
    problems.include(this.#syntax);
    return tree;
  }
}
