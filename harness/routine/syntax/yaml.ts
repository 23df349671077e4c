// YAML into a tree, refusing whatever YAML would silently read as something else.
import * as yaml from 'yaml';
import { LIMITS } from '../../model/limits.ts';
import type { SourceFile } from '../../support/source-file.ts';
import { composeYaml } from './compose.ts';
import type { Problems } from './problems.ts';
import { DEEPEST_NODE, type Entries, type Node, type Origin, type ScalarNode, scalar, TOO_DEEP } from './tree.ts';

const QUOTE_IT = 'If it is meant as text or an expression, put the whole value in quotes.';
const STANDARD_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;
const MISREAD =
  /^(BAD_SCALAR_START|BLOCK_AS_IMPLICIT_KEY|UNEXPECTED_TOKEN|TAG_RESOLVE_FAILED|MULTIPLE_TAGS|BAD_ALIAS)$/;

/** A node, with how large and deep it is once its aliases are expanded. */
interface Converted {
  node: Node;
  size: number;
  height: number;
}

class Converter {
  readonly #anchors = new Map<string, Converted>();
  /** Where each anchor is, until an alias uses it. */
  readonly #unused = new Map<Converted, Origin>();
  #aliased = 0;

  constructor(
    readonly source: SourceFile,
    readonly problems: Problems,
  ) {}

  convert(from: yaml.ParsedNode, depth: number): Converted {
    const at = { source: this.source, start: from.range[0], end: from.range[1] };
    if (depth > DEEPEST_NODE) this.problems.limit(at, TOO_DEEP);
    if (yaml.isAlias(from)) return this.#alias(from.source, at, depth);
    if (from.tag && !STANDARD_TAG.test(from.tag)) {
      this.problems.add(at, 'YAML reads a value that starts with ! as a tag, and drops that part.', QUOTE_IT);
    }

    const converted = { size: 1, height: 0 };
    const child = (inner: yaml.ParsedNode): Node => {
      const { node, size, height } = this.convert(inner, depth + 1);
      converted.size += size;
      converted.height = Math.max(converted.height, height + 1);
      return node;
    };
    let node: Node;
    if (yaml.isScalar(from)) node = this.#scalar(from, at);
    else if (yaml.isSeq(from)) node = { kind: 'list', at, items: from.items.map(child) };
    else node = { kind: 'map', at, entries: this.#entries(from, child) };

    const result = { node, ...converted };
    if (from.anchor) this.#anchors.set(from.anchor, result);
    if (from.anchor && !from.tag && node.kind === 'scalar') this.#unused.set(result, at);
    return result;
  }

  /** An anchor on a single value that nothing refers to was most likely part of the text. */
  reportUnusedAnchors(): void {
    for (const at of this.#unused.values()) {
      this.problems.add(at, 'YAML reads a word that starts with & as an anchor, and drops it.', QUOTE_IT);
    }
  }

  #alias(name: string, at: Origin, depth: number): Converted {
    const anchored = this.#anchors.get(name);
    if (!anchored) {
      this.problems.add(at, `YAML reads *${name} as an alias, and no &${name} ends before it.`, QUOTE_IT);
      return { node: scalar(at, `*${name}`), size: 1, height: 0 };
    }
    this.#unused.delete(anchored);
    this.#aliased += anchored.size;
    if (this.#aliased > LIMITS.steps) this.problems.limit(at, 'Aliases expand past the limit of a million values.');
    if (depth + anchored.height > DEEPEST_NODE) this.problems.limit(at, TOO_DEEP);
    return anchored;
  }

  #scalar(from: yaml.Scalar.Parsed, at: Origin): ScalarNode {
    const node = scalar(at, from.value as ScalarNode['value'], from.source);
    if (from.type !== 'PLAIN') return node;
    const [start, end] = from.range;
    if (typeof node.value === 'number' && !Number.isFinite(node.value)) node.value = node.written;
    if (/\n\s*- /.test(this.source.text.slice(start, end))) {
      this.problems.add(at, 'YAML joins this with the item below it, which is indented further.', 'Line them up.');
    }
    const after = this.source.text.slice(end, end + 200);
    node.endedAt = /^[ \t]*([#,[{])/.exec(after)?.[1];
    const comment = /^[ \t]*(#[^\s#].*)/.exec(after)?.[1]?.trimEnd();
    if (comment && start === end) {
      this.problems.add(at, `YAML reads ${comment} as a comment, which leaves no value.`, `Quote it: "${comment}".`);
      return scalar(at, comment);
    }
    if (comment && /^#(\d|\S+$)/.test(comment)) node.cutOff = comment;
    return node;
  }

  #entries(from: yaml.YAMLMap.Parsed, child: (inner: yaml.ParsedNode) => Node): Entries {
    const entries: Entries = new Map();
    const merged: Node[] = [];
    for (const pair of from.items) {
      const key = child(pair.key);
      if (key.kind !== 'scalar') {
        this.problems.add(key.at, 'YAML reads this as a map or a list where a key belongs.', QUOTE_IT);
      } else if (pair.value === null) {
        const cause =
          from.items.length === 1 ? `{${key.written}} as a map` : `"${key.written}" as a key without a value`;
        this.problems.add(key.at, `YAML reads ${cause}.`, QUOTE_IT);
      } else if (entries.has(key.written)) {
        this.problems.add(key.at, `"${key.written}" is given twice, and one would be lost.`);
      } else {
        const node = child(pair.value);
        if (key.written === '<<') merged.push(node);
        else entries.set(key.written, { at: key.at, node });
      }
    }
    for (const node of merged.flatMap((each) => (each.kind === 'list' ? each.items : [each]))) {
      if (node.kind !== 'map') this.problems.add(node.at, '<< merges maps, and this is not one.');
      else for (const [key, entry] of node.entries) if (!entries.has(key)) entries.set(key, entry);
    }
    return entries;
  }
}

/** Undefined for a file with nothing in it, or with errors that leave no tree to read. */
export function parseYaml(source: SourceFile, problems: Problems): Node | undefined {
  const pasted = /^[ -]*(?:\w+:)?\u00a0/m.exec(source.text);
  if (pasted) {
    const end = pasted.index + pasted[0].length;
    const message = 'This is a no-break space, as in text copied from a web page, and YAML reads it as a letter.';
    return problems.add({ source, start: end - 1, end }, message, 'Type a plain space.');
  }

  const [document, second] = composeYaml(source.text);
  let lastLine = 0;
  for (const { code, message, pos } of document.errors) {
    const at = { source, start: pos[0], end: pos[1] };
    if (code === 'RESOURCE_EXHAUSTION') problems.limit(at, TOO_DEEP);
    // One slip gives several errors on its line.
    const { line } = source.span(at.start, at.start);
    if (line === lastLine) continue;
    lastLine = line;
    problems.add(at, `This is not valid YAML: ${message}.`, MISREAD.test(code) ? QUOTE_IT : undefined);
  }
  if (second) {
    const [start, end] = second.range;
    problems.add({ source, start, end }, 'A second YAML document starts here.', 'Give it a file of its own.');
  }
  if (second || document.errors.length > 0 || document.contents === null) return undefined;
  const converter = new Converter(source, problems);
  const { node } = converter.convert(document.contents, 0);
  converter.reportUnusedAnchors();
  return node;
}
