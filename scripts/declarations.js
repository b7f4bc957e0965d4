import { generateDtsBundle } from 'dts-bundle-generator';

/** The package's types as one file that imports nothing, so a project without @types/node compiles against it. */
export function declarations() {
  const [text] = generateDtsBundle(
    [
      {
        filePath: 'src/index.ts',
        libraries: { allowedTypesLibraries: [] },
        output: { noBanner: true, exportReferencedTypes: false },
      },
    ],
    { preferredConfigPath: 'scripts/tsconfig.declarations.json' },
  );
  return text.replaceAll('NodeJS.ProcessEnv', 'Record<string, string | undefined>');
}
