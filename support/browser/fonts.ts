import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from '../host/files.js';
import { requireFromPackage } from '../host/installation.js';

/** Change this with anything below that can change a glyph: it is part of the renderer's identity. */
export const FONT_SET = 'bundled-1';

const FONT_PACKAGES = [
  '@expo-google-fonts/arimo',
  '@expo-google-fonts/tinos',
  '@expo-google-fonts/cousine',
  'dejavu-fonts-ttf',
];
const SYSTEM_FONT_DIRS =
  '<dir>/usr/share/fonts</dir><dir>/usr/local/share/fonts</dir><dir prefix="xdg">fonts</dir><dir>~/.fonts</dir>';

const STAND_INS: Record<string, string[]> = {
  Arimo: ['sans-serif', 'sans', 'system-ui', 'Arial', 'Helvetica', 'Liberation Sans'],
  Tinos: ['serif', 'Times', 'Times New Roman', 'Liberation Serif'],
  Cousine: ['monospace', 'mono', 'Courier', 'Courier New', 'Liberation Mono'],
};

const xml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const string = (text: string): string => `<string>${xml(text)}</string>`;

/**
 * Installed fonts lose their names, so no page can ask for one. They still draw the characters that
 * the bundled fonts lack, because that search goes by coverage.
 */
function fontconfig(cacheDir: string): string {
  const dirs = FONT_PACKAGES.map((name) => path.dirname(requireFromPackage.resolve(`${name}/package.json`)));
  const rename = (name: string): string =>
    ['family', 'fullname', 'postscriptname']
      .map((field) => `<edit name="${field}" mode="assign_replace">${string(name)}</edit>`)
      .join('');
  const isInstalled = dirs
    .map((dir) => `<test name="file" compare="not_contains">${string(`${dir}/`)}</test>`)
    .join('');
  return `<?xml version="1.0"?>
<fontconfig>
${dirs.map((dir) => `<dir>${xml(dir)}</dir>`).join('\n')}
${SYSTEM_FONT_DIRS}
<cachedir>${xml(cacheDir)}</cachedir>
<match target="scan">${isInstalled}${rename('Installed')}</match>
<match target="scan"><test name="color"><bool>true</bool></test>${rename('Installed Emoji')}</match>
${Object.entries(STAND_INS)
  .flatMap(([font, names]) =>
    names.map(
      (name) =>
        `<match><test name="family">${string(name)}</test><edit name="family" mode="assign" binding="strong">${string(font)}</edit></match>`,
    ),
  )
  .join('\n')}
<match><test name="lang">${string('und-zsye')}</test><edit name="family" mode="prepend" binding="strong">${string('Installed Emoji')}</edit></match>
<match><edit name="family" mode="append_last" binding="strong">${string('Arimo')}${string('DejaVu Sans')}</edit></match>
<match target="font">
<edit name="antialias"><bool>true</bool></edit>
<edit name="hinting"><bool>false</bool></edit>
<edit name="rgba"><const>none</const></edit>
</match>
</fontconfig>
`;
}

/** The variables that give a Linux browser paintproof's fonts. `dir` keeps the config and its cache. */
export function fontEnvironment(dir: string): Record<string, string> {
  if (process.platform !== 'linux') return {};
  // fontconfig's cache holds the result of the scan rules, so each config needs its own.
  const home = path.join(dir, sha256(fontconfig('')).slice(0, 12));
  const file = path.join(home, 'fonts.conf');
  if (!existsSync(file)) {
    mkdirSync(home, { recursive: true });
    writeFileSync(`${file}.${process.pid}`, fontconfig(home));
    renameSync(`${file}.${process.pid}`, file);
  }
  return { FONTCONFIG_FILE: file };
}
