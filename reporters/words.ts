// Wording that the reporters share, the HTML page included.

import type { Counts, RunReport } from '../harness/model/results.ts';
import { grouped } from '../harness/support/words.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what this is for
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff\p{Surrogate}]/gu;

/** A game's or a user's text with control characters spelled out, so that no terminal or parser acts on them. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`;
  });
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Text that stays text in XML and HTML. */
export function markup(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${grouped(Math.floor(seconds / 60))} min ${seconds % 60} s`;
}

export function placeOf({ file, line }: { file?: string; line?: number }): string {
  return [file, line].filter((part) => part !== undefined).join(':');
}

/** The lines of an outcome that neither its verdict nor one of its pictures says. */
export function beyondVerdict({ result }: RunReport): string {
  const told = [result.verdict, ...result.visual.map((check) => check.detail)];
  const lines = result.outcome.detail.split('\n');
  return lines.filter((line, index) => !told.some((text) => isSaid(line, index, text))).join('\n');
}

function isSaid(line: string, index: number, text: string): boolean {
  return line === text || (index === 0 && text.includes(line.replace(/\.$/, '')));
}

const COUNT_WORDS: Record<keyof Counts, string> = {
  fail: 'failed',
  error: 'not judged',
  pass: 'passed',
  flaky: 'flaky',
  macro: 'played without a check',
  notRun: 'not run',
  unchanged: 'unchanged',
};

/** The counts that are not zero, worst first: `2 failed`, `40 passed`. A flaky run is counted once. */
export function tally(counts: Counts): { kind: keyof Counts; text: string }[] {
  const shown = { ...counts, pass: counts.pass - counts.flaky };
  const kinds = (Object.keys(COUNT_WORDS) as (keyof Counts)[]).filter((kind) => shown[kind] > 0);
  return kinds.map((kind) => ({ kind, text: `${grouped(shown[kind])} ${COUNT_WORDS[kind]}` }));
}

/** The first `most` characters, with a mark where there were more. */
export function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
