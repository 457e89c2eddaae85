import { button, expect, pressing, SOON } from './helpers.js';
import { test } from './person.js';

const GUIDED = { manner: { mode: 'guided', paceMs: 0 } };

test('a person takes a walk with the mouse and the keyboard, and Esc lets it finish alone', { tag: '@long' }, async ({
  take,
  page,
  person,
}) => {
  let [looks, secondAt] = [0, undefined];
  const impatient = (page) => {
    looks++;
    return expect(page.locator('html')).toHaveAttribute('data-first', { timeout: 1 });
  };
  const inFrame = (page) => page.frameLocator('iframe');
  const site = {
    '/': `<!doctype html><h1>Orders</h1>${button('decoy')} ${button('first')} <input aria-label="Name">
      <button id="open" onclick="document.querySelector('dialog').showModal()">Open</button>
      <dialog>${button('shown')} <button id="more" popovertarget="menu">More</button> <p id="menu" popover>${button('item')}</p>
      <iframe src="/frame"></iframe> ${button('dead')} ${button('last')}</dialog>
      <script>keys = []; onkeydown = (event) => keys.push(event.key)</script>`,
    '/frame': `${button('skipped')} ${button('framed')}`,
  };
  const walking = take(
    site,
    [
      pressing('first', { explain: 'It starts the order.', until: impatient, ...SOON }),
      {
        title: 'Name',
        target: (page) => {
          secondAt ??= performance.now();
          return page.getByLabel('Name');
        },
        act: (field) => field.fill('ab'),
        until: (page) => expect(page.getByLabel('Name')).toHaveValue('ab'),
      },
      { title: 'Own check', explain: 'There is one heading.', check: (page) => page.locator('h1').count() },
      pressing('open', { until: (page) => expect(page.getByRole('dialog')).toBeVisible() }),
      pressing('shown'),
      pressing('framed', {}, inFrame),
      pressing('more', { until: (page) => expect(page.locator('#menu')).toBeVisible() }),
      pressing('item', { act: (item) => item.click().then(() => page.evaluate('menu.hidePopover()')) }),
      pressing('dead', { until: () => false, ...SOON }),
      pressing('last', { needs: [] }),
    ],
    GUIDED,
  );

  const startedAt = performance.now();
  await person.press(/trialfirstNameOwn check[\s\S]*Start/, 'continue');
  await person.read(/It starts the order[\s\S]*Show me/);
  // The person thinks for longer than the step's time-out, and than the assertion's own.
  const [looksBefore, thinkingFrom] = [looks, performance.now()];
  await expect.poll(() => looks).toBeGreaterThan(looksBefore + 8);
  await person.click(page.locator('#decoy'));
  await person.send('key', 'x');
  const thinking = performance.now() - thinkingFrom;
  await person.click(page.locator('#first'));

  await person.read(/Name[\s\S]*Show me/);
  await person.send('key', 'Tab', 'a', 'b');
  await person.read(/There is one heading[\s\S]*checks this itself/);
  await person.send('key', 'Return');
  await person.read(/open[\s\S]*Show me/);
  await person.send('key', 'Tab', 'Tab', 'space');
  await person.press(/shown[\s\S]*Show me/, 'show');
  await person.read(/framed[\s\S]*Show me/);
  await person.send('key', 'Tab');
  await expect(inFrame(page).locator('#framed')).toBeFocused();
  await person.send('key', 'Return');
  await person.read(/more[\s\S]*Show me/);
  await person.click(page.locator('#more'));
  await person.press(/item[\s\S]*Show me/, 'show');
  await person.read(/dead[\s\S]*Show me/);
  await person.click(page.locator('#dead'));
  await person.press(/I did it/, 'done');
  await person.press(/failed[\s\S]*never came/, 'continue');
  await person.read(/last[\s\S]*Show me/);
  await person.send('key', 'Escape');

  const { steps, rows } = await walking;
  expect(steps.map(({ step, status, by = '' }) => `${step} ${status} ${by}`.trim())).toEqual([
    'first passed person',
    'Name passed person',
    'Own check passed',
    'open passed walk',
    'shown passed walk',
    'framed passed person',
    'more passed person',
    'item passed walk',
    'dead failed person',
    'last passed walk',
    'No page errors or failed requests passed',
  ]);
  // The step and the thinking lie side by side in this span, on a machine of any speed.
  expect(rows.first.ms + thinking).toBeLessThan(secondAt - startedAt);
  expect(rows['Own check'].detail).toBe('1');
  await expect(page.locator('html')).not.toHaveAttribute('data-decoy');
  await expect(page.getByRole('dialog')).toBeVisible();
  expect(await page.evaluate('keys')).toEqual(['a', 'b']);
});

test("a demo acts visibly, and the onlooker's input is held off", async ({ take, page, person }) => {
  const meddle = async () => {
    await person.click(page.locator('#count'));
    await person.send('key', 'x', 'Escape');
  };
  const act = async (target) => {
    await person.read(/Count[\s\S]*It goes up by one/);
    expect(await page.evaluate('heard')).toEqual([]);
    await person.click(page.locator('#decoy'));
    await expect.poll(() => page.evaluate('heard')).toContain('pointermove');
    await target.click();
  };
  const { statuses } = await take(
    `<button id="count" onclick="this.textContent++">0</button> ${button('decoy')}
     <script>heard = []; for (const type of ['pointermove', 'keydown']) addEventListener(type, () => heard.push(type))</script>`,
    [
      { title: 'Meddling', check: meddle },
      pressing('count', {
        title: 'Count',
        explain: 'It goes up by one.',
        act,
        until: (page) => expect(page.locator('#count')).toHaveText('1'),
      }),
    ],
    { manner: { mode: 'demo', paceMs: 50 } },
  );
  expect(statuses).toEqual(['passed', 'passed', 'passed']);
  await expect(page.locator('html')).not.toHaveAttribute('data-decoy');
});
