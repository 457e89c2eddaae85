import { readFile } from 'node:fs/promises';
import { distFile } from '../../support/host/installation.js';

export interface Assets {
  script: string;
  style: string;
}

export async function readAssets(): Promise<Assets> {
  const read = (name: string): Promise<string> => readFile(distFile('ui', name), 'utf8');
  return { script: await read('main.js'), style: await read('main.css') };
}

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="6" fill="#5b4bdb"/><path d="m7 12.5 3.5 3.5 6.5-8" fill="none" stroke="#fff" stroke-width="2.5"/></svg>',
);

/** The page up to its scripts, the same in the service and in a saved report. */
export function pageStart(head: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>paintproof review</title>
${head}
<link rel="icon" href="data:image/svg+xml,${ICON}">
</head>
<body>
<noscript>paintproof's review needs JavaScript.</noscript>
<div id="app"></div>
`;
}
