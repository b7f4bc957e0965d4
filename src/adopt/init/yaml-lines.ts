import { stringify } from 'yaml';

/** A value as lines of YAML. The library does the quoting, since paths and names are the user's. */
export function yamlLines(value: unknown, indent = ''): string[] {
  const text = stringify(value, { lineWidth: 0, singleQuote: true, blockQuote: false });
  return text
    .trimEnd()
    .split('\n')
    .map((line) => indent + line);
}
