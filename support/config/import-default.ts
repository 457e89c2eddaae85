import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, Refusal } from '../host/errors.js';
import { requireFromPackage } from '../host/installation.js';
import { stateDir } from '../host/state.js';

/**
 * The default export of a TypeScript or JavaScript file, in an ESM or a CommonJS project. It is bundled,
 * because a loader such as tsx would have to share the process with Playwright's, and the two clash.
 */
export async function importDefault(file: string): Promise<object> {
  const bundle = path.join(stateDir(path.dirname(file)), `config-${randomUUID()}.mjs`);
  try {
    await bundleFile(file, bundle);
    const { default: exported } = await import(pathToFileURL(bundle).href);
    if (typeof exported === 'object' && exported) return exported;
  } catch (error) {
    throw new Refusal(`${file} could not be loaded: ${messageOf(error)}`, 'Mend the file and run again.');
  } finally {
    await rm(bundle, { force: true });
  }
  throw new Refusal(`${file} has no default export.`, 'End it with `export default defineConfig({ ... })`.');
}

async function bundleFile(file: string, outfile: string): Promise<void> {
  const esbuild = requireFromPackage('esbuild') as typeof import('esbuild');
  const keepOwnLocation = async ({ path: source }: { path: string }) => {
    const options = { loader: 'ts', sourcefile: source, define: locationsOf(source) } as const;
    return { contents: (await esbuild.transform(await readFile(source), options)).code };
  };
  await esbuild.build({
    entryPoints: [file],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    logLevel: 'silent',
    banner: { js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(file)});` },
    plugins: [{ name: 'location', setup: (build) => build.onLoad({ filter: /\.[cm]?[jt]s$/ }, keepOwnLocation) }],
  });
}

function locationsOf(file: string): Record<string, string> {
  const [filename, dirname] = [JSON.stringify(file), JSON.stringify(path.dirname(file))];
  return {
    'import.meta.url': JSON.stringify(pathToFileURL(file).href),
    'import.meta.filename': filename,
    'import.meta.dirname': dirname,
    __filename: filename,
    __dirname: dirname,
  };
}
