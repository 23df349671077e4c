// Flags that several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { OutputOptions } from '../run/suite/results.ts';

export interface OutputFlags {
  json?: boolean;
  out?: string;
  reporter?: string[];
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** A repeatable `NAME=VALUE`, cut where `separator` first matches. */
function pairs(shape: string, separator = /=/) {
  return (value: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const at = value.search(separator);
    if (at < 1) throw new InvalidArgumentError(`Write it as ${shape}.`);
    return { ...earlier, [value.slice(0, at)]: value.slice(at + 1) };
  };
}

export function wholeNumber(least = Number.MIN_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    if (!/^-?\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
    if (Number(value) < least) throw new InvalidArgumentError(`It must be ${least} or more.`);
    return Number(value);
  };
}

/** Flags that mean the same in every command that has them. */
export const FLAGS = {
  arg: (): Option =>
    new Option('--arg <name=value>', "a value for one of the routine's params (repeatable)").argParser(
      pairs('NAME=VALUE'),
    ),
  browser: (): Option =>
    new Option('--browser <path>', 'the browser to start (default: HARNESS_BROWSER, or one that is found)'),
  expect: (file = 'a file'): Option =>
    new Option('--expect <path=sha256>', `refuse unless ${file} has this hash (repeatable)`).argParser(
      pairs('PATH=SHA256', /=[^=]*$/),
    ),
  game: (): Option => new Option('--game <path-or-url>', 'play this game, whatever the settings say'),
  headed: (): Option => new Option('--headed', 'show the browser'),
  seed: (): Option => new Option('--seed <n>', "seed the game's random numbers").argParser(wholeNumber()),
  tag: (): Option => new Option('--tag <tag>', 'only routines with this tag (repeatable)').argParser(repeated),
};

/** Adds what chooses the routines of a suite, and where they are played. */
export function withSuiteFlags(command: Command): Command {
  return command
    .argument('[routines...]', 'names, files or folders; with none, every routine that has a check')
    .addOption(FLAGS.arg())
    .addOption(FLAGS.game())
    .addOption(FLAGS.tag())
    .option('--workers <n>', 'routines at once (default: one a core, up to 8)', wholeNumber(1))
    .addOption(FLAGS.browser());
}

/** Adds `--json`, `--out` and `--reporter` to a command that leaves results. */
export function withOutputFlags(command: Command): Command {
  return command
    .option('--json', 'print the results as JSON, and nothing else')
    .option('--out <folder>', 'where results go (default: design/tests/reports)')
    .option(
      '--reporter <name[=file]>',
      'also report as html, junit, json or github, or through a module of yours (repeatable)',
      repeated,
    );
}

/** The terminal reporter is on unless JSON takes its place, and GitHub's is on in GitHub Actions. */
export function outputOptions({ json, out, reporter = [] }: OutputFlags): OutputOptions {
  const printsJson = json || reporter.includes('json');
  const onGitHub = process.env.GITHUB_ACTIONS === 'true' && !printsJson;
  return { out, reporters: [printsJson ? 'json' : 'terminal', ...(onGitHub ? ['github'] : []), ...reporter] };
}
