import { Document, isAlias, isMap, isNode, isScalar, parseDocument, visit, YAMLMap } from 'yaml';
import type { Config } from '../../config/schema.ts';
import type { Proposal } from './proposals.ts';

const style = { lineWidth: 0, singleQuote: true };

/** The config with the proposals in it, and its sections that changed, with their comments. */
export function pasted(
  { file, text, config }: { file: string; text: string; config: Config },
  proposals: readonly Proposal[],
): { whole: string; yaml: string; replaces: string[] } {
  const document = parseDocument(text, { merge: true });
  const sections = [...new Set(proposals.map(({ path }) => path[0]!))];
  for (const name of sections) {
    // A band added under an anchor would reach all that share it.
    if (isShared(document.get(name, true))) document.set(name, document.createNode(config[name as keyof Config]));
  }
  for (const { path, band } of proposals) {
    const parent = path.slice(0, -1).reduce(mappingAt, document.contents as YAMLMap);
    parent.set(path.at(-1), document.createNode(band, { flow: true }));
  }
  const part = new Document({});
  for (const name of sections) part.set(name, document.get(name, true));
  const replaces = sections.filter((name) => Object.hasOwn(config, name));
  if (!file.endsWith('.json')) return { whole: document.toString(style), yaml: part.toString(style), replaces };
  const members = JSON.stringify(part.toJS(), null, 2).split('\n').slice(1, -1);
  return { whole: JSON.stringify(document.toJS(), null, 2), yaml: `${members.join('\n')}\n`, replaces };
}

/** The mapping under a key, which may be written as a number. It is made if there is none. */
function mappingAt(parent: YAMLMap, key: string): YAMLMap {
  const own = parent.items.find((pair) => String(isScalar(pair.key) ? pair.key.value : pair.key) === key)?.value;
  const mapping = isMap(own) ? own : new YAMLMap();
  if (mapping !== own) parent.set(key, mapping);
  mapping.flow = false;
  return mapping;
}

function isShared(section: unknown): boolean {
  let shared = false;
  if (isNode(section)) visit(section, { Node: (_, node) => void (shared ||= isAlias(node)) });
  return shared;
}
