import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { REPO } from '../helpers/project.js';

export const PAGES = globSync(['README.md', 'docs/*.md'], { cwd: REPO }).sort();

export const textOf = (page) => fs.readFileSync(path.join(REPO, page), 'utf8');

export const blocksOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^ *\`\`\`${language}\\n(.*?)^ *\`\`\``, 'gms'))].map((match) => match[1]);
