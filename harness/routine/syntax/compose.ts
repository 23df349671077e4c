// What `yaml.parseDocument` does, but for keeping every error: each has a stack, and a file of junk has millions.
import { Composer, type CST, type Document, Parser } from 'yaml';

const MOST_ERRORS = 50;
// The library's own check for repeated keys takes quadratic time.
const OPTIONS = { schema: 'core', uniqueKeys: false, resolveKnownTags: false } as const;

type OnError = (source: unknown, code: string, message: string, isWarning?: boolean) => void;

/** The file's first document, and its second if there is one. */
export function composeYaml(text: string): [Document.Parsed, Document.Parsed | undefined] {
  let errors = 0;

  const composer = new Composer(OPTIONS);
  const record: OnError = Reflect.get(composer, 'onError');
  const onError: OnError = (source, code, message, isWarning) => {
    if (!isWarning && ++errors <= MOST_ERRORS) record(source, code, message);
  };
  Object.assign(composer, { onError });

  function* tokens(): Generator<CST.Token> {
    for (const token of new Parser().parse(text)) {
      yield token;
      if (token.type === 'error') errors++;
      if (errors >= MOST_ERRORS) return;
    }
  }

  const [first, second] = composer.compose(tokens(), true, text.length);
  return [first as Document.Parsed, second];
}
