import { type Command, InvalidArgumentError } from 'commander';
import { repeatable, value, widthList } from './options.js';
import { ProgressLine, printNotice } from './output.js';

interface AuditOptions {
  pages?: string[];
  widths?: [number, number];
  offline?: boolean;
  shard?: string;
  updateBaseline?: boolean;
  json?: boolean;
}

export function addAudit(program: Command): void {
  program
    .command('audit')
    .description('find layout faults at every width, with no goldens')
    .argument('[dir or url]', "the site (default: the config's app, else this folder)")
    .option('--pages <glob>', 'only the pages that match; repeatable', repeatable)
    .option('--widths <from-to>', 'the range of viewport widths (default: 320-1400)', widthRange)
    .option('--offline', 'fail every request to another host')
    .option('--shard <i/n>', 'take one share of the pages', value)
    .option('--update-baseline', 'make the faults found now the known ones')
    .option('--json', 'print one JSON document')
    .action(runAudit);
}

function widthRange(text: string): [number, number] {
  const [from = 0, to = from] = /^\d+(?:[-,]\d+)?$/.test(text) ? widthList(text.replace('-', ',')) : [];
  if (from > 0 && from <= to) return [from, to];
  throw new InvalidArgumentError('Give the least and the greatest width, as in 320-1400.');
}

async function runAudit(target: string | undefined, options: AuditOptions): Promise<void> {
  const [{ audit }, { readOutcome }, { auditDocument, auditSummary }, { printRun, siteRequest }] = await Promise.all([
    import('../../support/audit/audit.js'),
    import('../../support/audit/outcome.js'),
    import('./audit-report.js'),
    import('./site-command.js'),
  ]);
  const request = { ...options, ...(await siteRequest('audit', target, options)) };
  const progress = new ProgressLine();
  const [record, run] = await audit(request, (event) => {
    if (event.type === 'notice') printNotice(event.text);
    else progress.show(event.done, event.total, event.page);
  });
  progress.clear();

  const outcome = await readOutcome(run);
  const written = options.updateBaseline ? request.config.audit.baseline : undefined;
  const document = options.json ? auditDocument(record, run, outcome) : undefined;
  process.exitCode = printRun(record, run, auditSummary(record, run, outcome, written), document);
}
