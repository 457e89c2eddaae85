import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { contentKey, namesOf, parseBlocks, plainSelector, withoutDeclarations } from '../../support/redcheck/blocks.js';
import { select } from '../../support/redcheck/select.js';
import { Diff } from '../../support/redcheck/since.js';
import { blocksOfFile } from '../../support/redcheck/sources.js';

/** The rules that a browser would report for a served text. */
const served = (sheet, css) =>
  parseBlocks(css).map(({ selector, context, declarations, line }, at) => ({
    id: `${sheet}${at}`,
    sheet,
    selector,
    context,
    declarations: declarations.map(({ text }) => ({ text })),
    isAsWritten: true,
    isMapped: false,
    place: sheet ? { file: sheet, line } : undefined,
  }));

function choose(sources, rules, { before, dropped = [], ...selection } = {}) {
  const blocks = Object.entries(sources).flatMap(([file, text]) => blocksOfFile(file, text));
  const diff = new Diff();
  for (const [file, text] of Object.entries(before ?? {})) diff.add(file, text, sources[file]);
  const { mutants, unmatched } = select(
    { rules, dropped },
    { root: '/nowhere', files: Object.keys(sources), blocks },
    { rules: [], sheets: [], since: before && { rev: 'main', diff }, ...selection },
  );
  const describe = ({ place, rule, declaration, mutation }) =>
    `${place?.file}:${place?.line} ${declaration ?? rule.selector}${mutation ? '' : ' (never loaded)'}`;
  return [...mutants.map(describe), ...unmatched];
}

test('blocks come in the order and form in which a browser lists them', () => {
  const css = `a, b { top: 0; c { top: 1px } left: 0; @media print { *zoom: 1; top: 2px !important } }
    @keyframes spin { to { top: 0 } } @font-face { font-family: x } empty {}`;
  expect(parseBlocks(css).map(contentKey)).toEqual([
    'a,b{top:0',
    ':is(a,b) c{top:1px',
    'a,b{left:0',
    '@mediaprinta,b{*zoom:1;top:2px!important',
  ]);
});

test('a selector names a rule in any spelling, and no other rule', () => {
  expect(namesOf('h1, [type="a"] > li:nth-child(2n)::before')).toContain(
    plainSelector('[type=a]>LI:nth-child(even):before'),
  );
  for (const other of ['.card.title', '.card', '.title', '.card > .title']) {
    expect(namesOf('.card .title')).not.toContain(plainSelector(other));
  }
});

test('spacing and line ends change no block, and cutting one declaration leaves the rest', () => {
  const space = fc.constantFrom('', ' ', '\n', '\r\n  ', '\t');
  const rule = fc.tuple(
    fc.constantFrom('a', '.b', '#c'),
    fc.shuffledSubarray(['top', 'left', 'width'], { minLength: 1 }),
  );
  fc.assert(
    fc.property(fc.array(rule, { minLength: 1 }), space, fc.nat(), (rules, gap, pick) => {
      const write = (_) =>
        rules
          .map(([name, names]) => `p${_}>${_}${name}${_}{${names.map((one) => `${_}${one}:${_}0`).join(';')}}`)
          .join(_);
      const blocks = parseBlocks(`\uFEFF${write(gap)}`);
      expect(blocks.map(contentKey)).toEqual(parseBlocks(write('')).map(contentKey));
      expect(plainSelector(blocks[0].selector)).toBe(`p>${rules[0][0]}`);

      const textsOf = (all) => all.flatMap(({ declarations }) => declarations).map(({ text }) => text);
      const declarations = blocks.flatMap((block) => block.declarations);
      const at = pick % declarations.length;
      expect(textsOf(parseBlocks(withoutDeclarations(write(gap), [declarations[at]])))).toEqual(
        textsOf(blocks).toSpliced(at, 1),
      );
    }),
    { seed: 10, numRuns: 100 },
  );
});

test('a bundle with no map is traced to its sources, and a dependency is not taken for them', () => {
  const sources = {
    'src/a.css': '\n.btn {\n  color: #ffffff;\n}',
    'src/card.module.css': '.title { top: 0 }',
    'src/tag.ts': 'const a = 1;\nconst styles = css`\n  :host { display: block }`;',
  };
  const rules = [
    ...served('app.css', '.btn{margin:0;top:0}.btn{color:#fff}._title_x1{top:0}'),
    ...served('', ':host { display: block }'),
    ...served('node_modules/kit/kit.css', '.kit{top:0}'),
  ];
  expect(choose(sources, rules)).toEqual([
    'app.css:1 .btn',
    'src/a.css:2 .btn',
    'src/card.module.css:1 ._title_x1',
    'src/tag.ts:3 :host',
  ]);
  expect(choose(sources, rules, { rules: ['.title'] })).toEqual(['src/card.module.css:1 ._title_x1']);
  expect(choose(sources, rules, { rules: ['.btn'], sheets: ['src/*.css'], declarations: true })).toEqual([
    'src/a.css:3 color: #fff',
  ]);
});

test('a source file stands for its built copy when both are committed', () => {
  const sources = {
    'src/site.css': '.a { color: #ffffff }\n.b { top: 0 }',
    'out/app.css': '.a{color:#fff}\n.b{top:0}',
  };
  const rules = served('app.css', sources['out/app.css']);
  expect(choose(sources, rules, { sheets: ['./src/site.css'] })).toEqual(['out/app.css:1 .a', 'out/app.css:2 .b']);
  expect(choose(sources, rules, { before: { 'src/site.css': '.b { top: 0 }' } })).toEqual(['out/app.css:1 .a']);
});

test('a theme that no test loads is not mistaken for the sheet that it overrides', () => {
  const sources = { 'site.css': '.a { color: red }', 'dark.css': '.a { color: pink }' };
  expect(choose(sources, served('site.css', sources['site.css']), { before: { 'dark.css': '' } })).toEqual([
    'dark.css:1 .a (never loaded)',
  ]);
});

test('--since takes added and edited rules, loaded or not, and leaves moved and reformatted ones', () => {
  const before = {
    'site.css': '.same{top:0}\n.edited{top:0;left:0}\n.trimmed{top:0;left:0}\n@media (width>1px){.query{top:0}}',
    'print.css': '',
  };
  const css = [
    '.edited { top: 0; left: 1px }',
    '.trimmed { top: 0 }',
    '@media (width > 2px) { .query { top: 0 } }',
    '/* Moved. */ .same {\r\n  top: 0;\r\n}',
  ].join('\r\n');
  const sources = { 'site.css': `${css}\n::-moz-thing { top: 0 }`, 'print.css': '.paper { top: 0 }' };
  const options = { before, dropped: [plainSelector('::-moz-thing')] };
  expect(choose(sources, served('site.css', css), options)).toEqual([
    'print.css:1 .paper (never loaded)',
    'site.css:1 .edited',
    'site.css:2 .trimmed',
    'site.css:3 .query',
  ]);
  expect(choose(sources, served('site.css', css), { ...options, rules: ['.edited'], declarations: true })).toEqual([
    'site.css:1 left: 1px',
  ]);
});

test('--since follows a source map to the changed line of a preprocessed file', () => {
  const sass = (gap) => `.list\n  top: 0\n  &-item\n    left: ${gap}\n`;
  const mapped = (rule, line) => ({
    ...rule,
    isMapped: true,
    place: { file: 'list.sass', line },
    declarations: [{ ...rule.declarations[0], place: { file: 'list.sass', line: line + 1 } }],
  });
  const [list, item] = served('app.css', '.list{top:0}.list-item{left:2px}');
  expect(
    choose({ 'list.sass': sass('2px') }, [mapped(list, 1), mapped(item, 3)], { before: { 'list.sass': sass('1px') } }),
  ).toEqual(['list.sass:3 .list-item']);
});

test('each part of a selection that matches nothing is named, with what is there instead', () => {
  const sources = { 'site.css': '.card .title { top: 0 }' };
  const rules = served('site.css', sources['site.css']);
  expect(choose(sources, rules, { rules: ['.card .title', '.card'] })).toEqual([
    'site.css:1 .card .title',
    'No rule has the selector .card\nThese contain it:\n  .card .title',
  ]);
  expect(choose(sources, rules, { sheets: ['sight.css'] })).toEqual([
    'No rule is in a stylesheet named sight.css\nThe specs loaded:\n  site.css',
  ]);
  expect(choose(sources, rules, { before: sources })).toEqual(['No CSS rule has changed since main.']);
});
