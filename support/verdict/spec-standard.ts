import { refuseRunningApp } from '../baseline/app.js';
import { redrawnStandard } from '../baseline/redraw.js';
import { type Revision, resolveRevision } from '../baseline/revision.js';
import { goldensStandard, type Standard } from '../baseline/standard.js';
import { displayFromEnv } from '../browser/display.js';
import { launchBrowser, planBrowser } from '../browser/launch.js';
import { identify } from '../browser/renderer.js';
import { Goldens } from '../goldens/store.js';
import { Refusal } from '../host/errors.js';
import { scratchDir } from '../host/scratch.js';
import { readArguments } from './arguments.js';
import { drawSpecs, type SpecsDrawing } from './spec-baseline.js';

export interface StandardRequest extends Omit<SpecsDrawing, 'revision' | 'renderer' | 'executable'> {
  against?: string;
}

/** A baseline is drawn before the run, since the revision's servers may need the ports that today's do. */
export async function standardForSpecs(request: StandardRequest): Promise<Standard> {
  const { config, against, notice } = request;
  const { options } = readArguments(request.args);
  const comparesNothing = displayFromEnv().headed || options.headed || options.debug || options.ignoreSnapshots;

  if (against !== undefined) {
    if (options.updateSnapshots && options.updateSnapshots !== 'none') {
      throw new Refusal(
        '--against uses no goldens, so there are none to update.',
        'Drop --against or --update-snapshots.',
      );
    }
    if (config.app) refuseRunningApp(config.app);
    const revision = await resolveRevision(config.root, against);
    const dir = comparesNothing
      ? scratchDir('none')
      : await drawSpecs({ ...request, ...(await browserOf(request)), revision });
    return { kind: 'revision', revision, dir };
  }
  const mayRedraw = config.baseline.otherRenderer === 'redraw' && !comparesNothing;
  if (!mayRedraw || (await new Goldens(config.root).names()).length === 0) return goldensStandard(config);
  const browser = await browserOf(request);
  const draw = (revision: Revision): Promise<string> => drawSpecs({ ...request, ...browser, revision });
  return redrawnStandard({ root: config.root, renderer: browser.renderer, owner: 'test', notice, draw });
}

async function browserOf({ config }: StandardRequest): Promise<Pick<SpecsDrawing, 'renderer' | 'executable'>> {
  const plan = planBrowser(config);
  const browser = await launchBrowser(plan);
  try {
    return { renderer: (await identify(browser)).renderer, executable: plan.executable };
  } finally {
    await browser.close();
  }
}
