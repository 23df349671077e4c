// Reads and edits our one entry in a client's configuration, leaving every other byte as it was.
import { isDeepStrictEqual } from 'node:util';
import * as jsonc from 'jsonc-parser';
import * as toml from 'smol-toml';

const SERVER_NAME = 'game-harness';

export interface ServerEntry {
  type?: 'stdio';
  command: string;
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
}

/** Both throw on text that they cannot parse or safely edit. */
export interface ConfigFormat {
  read(text: string): Partial<ServerEntry> | undefined;
  /** Keys that the user added to our entry, such as `env`, stay. */
  merge(text: string, entry: ServerEntry): string;
}

function asMap(value: unknown, what: string): Record<string, unknown> | undefined {
  if (value === undefined) return undefined;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new Error(`${what} is not a map`);
  return value as Record<string, unknown>;
}

function ourEntry(config: unknown, key: string): Partial<ServerEntry> | undefined {
  const servers = asMap(asMap(config, 'its top level')?.[key], `"${key}"`);
  return asMap(servers?.[SERVER_NAME], `"${SERVER_NAME}"`);
}

function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

function parseJson(text: string): unknown {
  const errors: jsonc.ParseError[] = [];
  const config = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return config;
  const line = text.slice(0, first.offset).split('\n').length;
  throw new Error(`line ${line} is not valid JSON (${jsonc.printParseErrorCode(first.error)})`);
}

export function jsonConfig(key: string): ConfigFormat {
  const read = (text: string): Partial<ServerEntry> | undefined => ourEntry(parseJson(text), key);
  return {
    read,
    merge(text, entry) {
      const present = read(text);
      const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
      const eol = lineEndOf(text);
      const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol };
      let merged = parseJson(text) === undefined ? `${text.replace(/\S$/, `$&${eol}`)}{}${eol}` : text;
      for (const [name, value] of Object.entries(entry)) {
        if (isDeepStrictEqual(present?.[name as keyof ServerEntry], value)) continue;
        merged = jsonc.applyEdits(merged, jsonc.modify(merged, [key, SERVER_NAME, name], value, { formattingOptions }));
      }
      // With a key given twice, the edit goes to the first and clients read the last.
      if (!isDeepStrictEqual(read(merged), { ...present, ...entry })) throw new Error('it has a key twice');
      return merged;
    },
  };
}

const TOML_STRING = `"(?:[^"\\\\\\n]|\\\\.)*"|'[^'\\n]*'`;
const TOML_VALUE = `${TOML_STRING}|\\[(?:${TOML_STRING}|#.*\\n|[^\\]"'#])*\\]`;

/** TOML libraries drop comments, so the text is edited and the result is then checked by parsing it. */
function editToml(text: string, key: string, entry: ServerEntry): string {
  const eol = lineEndOf(text);
  const header = new RegExp(`^[ \\t]*\\[\\s*${key}\\s*\\.\\s*["']?${SERVER_NAME}["']?\\s*\\].*\\r?\\n?`, 'm').exec(
    text,
  );
  const lines = Object.entries(entry).map(([name, value]) => [name, toml.stringify({ [name]: value }).trim()] as const);
  if (!header) {
    const table = [`[${key}.${SERVER_NAME}]`, ...lines.map(([, line]) => line), ''].join(eol);
    return text.trim() === '' ? table : `${text}${text.endsWith('\n') ? '' : eol}${eol}${table}`;
  }
  const start = header.index + header[0].length;
  const length = text.slice(start).search(/^[ \t]*\[/m);
  const end = length < 0 ? text.length : start + length;
  let table = text.slice(start, end);
  for (const [name, line] of lines) {
    const assignment = new RegExp(`^[ \\t]*${name}\\s*=\\s*(?:${TOML_VALUE})`, 'm');
    table = assignment.test(table) ? table.replace(assignment, () => line) : `${line}${eol}${table}`;
  }
  return text.slice(0, start) + table + text.slice(end);
}

export function tomlConfig(key: string): ConfigFormat {
  const parse = (text: string): Record<string, object> =>
    structuredClone(toml.parse(text, { integersAsBigInt: 'asNeeded' })) as Record<string, object>;
  const read = (text: string): Partial<ServerEntry> | undefined => ourEntry(parse(text), key);
  return {
    read,
    merge(text, entry) {
      const before = parse(text);
      const wanted = { ...before, [key]: { ...before[key], [SERVER_NAME]: { ...read(text), ...entry } } };
      if (isDeepStrictEqual(before, wanted)) return text;
      const merged = editToml(text, key, entry);
      if (!isDeepStrictEqual(parse(merged), wanted))
        throw new Error('it is laid out in a way that cannot be edited safely');
      return merged;
    },
  };
}
