import type { AuditedPage, SharedFinding } from '../../support/audit/finding.js';
import { timeNode } from './measure.js';
import { benchProject, CLI, configFile } from './project.js';

export interface AuditDocument {
  findings: SharedFinding[];
  pages: AuditedPage[];
}

/** `paintproof audit --json` on these pages of a folder. */
export function auditOf(dir: string, pages: string[], settings: object = {}): AuditDocument {
  const project = benchProject(configFile({ app: { dir }, pages, offline: true, ...settings }));
  const { stdout, stderr, status } = timeNode(project, [CLI, 'audit', '--json']);
  if (status !== 0 && status !== 1) throw new Error(stderr);
  const document: AuditDocument = JSON.parse(stdout);
  const failed = document.pages.find(({ error }) => error);
  if (failed) throw new Error(`${failed.page}: ${failed.error}`);
  return document;
}
