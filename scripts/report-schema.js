import { fileURLToPath } from 'node:url';
import { createGenerator } from 'ts-json-schema-generator';

const at = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** The JSON Schema of the Report type. It allows further properties, since later versions may add some. */
export function reportSchema() {
  const generator = createGenerator({
    path: at('src/report/report.ts'),
    tsconfig: at('tsconfig.json'),
    type: 'Report',
    additionalProperties: true,
    skipTypeCheck: true,
  });
  return { title: 'balance-gate report', ...generator.createSchema('Report') };
}
