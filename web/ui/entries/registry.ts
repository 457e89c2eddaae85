import type { ComponentType } from 'preact';
import { AuditNoticeView, FindingView } from './audit.js';
import { RuleView } from './rule.js';
import { SightingView } from './sighting.js';
import { Storyboard } from './storyboard.js';

/** The view for each kind in web/server/entries/registry.ts. It gets the entry's `data`. */
export const ENTRY_VIEWS: Record<string, ComponentType<{ data: never }>> = {
  sightings: SightingView,
  walks: Storyboard,
  'audit-findings': FindingView,
  'audit-mended': AuditNoticeView,
  'audit-pages': AuditNoticeView,
  rules: RuleView,
};
