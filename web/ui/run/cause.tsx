import type { VNode } from 'preact';
import { count } from '../../../support/host/wording.js';
import type { GroupCause } from '../../server/api.js';
import { Badge, SourceLine } from '../kit/text.js';

const COLOUR = /^(#[\da-f]{3,8}|(rgba?|hsla?|oklch|oklab|lab|lch|color)\([^()]*\))$/i;

function Value({ text }: { text: string | undefined }): VNode {
  return (
    <>
      {text && COLOUR.test(text) && <span class="swatch" style={{ backgroundColor: text }} />}
      {text || 'none'}
    </>
  );
}

/** Phrasing content alone, so that it fits in a button. */
export function CauseText({ cause }: { cause: GroupCause }): VNode {
  const { kind, selector, property, before, after, source, sourceLine, variable, note, elements = 1 } = cause;
  const remarks = [
    kind === 'unexplained' && !note && 'Nothing in the DOM accounts for these pixels.',
    variable && `Through ${variable}.`,
    note,
    elements > 1 && `On ${count(elements, 'element')}.`,
  ].filter(Boolean);
  return (
    <span class="cause-text">
      <span class="cause-head">
        <Badge tone={kind === 'unexplained' ? 'warn' : 'accent'}>{kind}</Badge>
        {selector && <code>{selector}</code>}
      </span>
      {(property ?? before ?? after) !== undefined && (
        <code class="change">
          {property && <span>{property}</span>}
          {before !== undefined && (
            <del>
              <Value text={before} />
            </del>
          )}
          {before !== undefined && after !== undefined && <span class="arrow">→</span>}
          {after !== undefined && (
            <ins>
              <Value text={after} />
            </ins>
          )}
        </code>
      )}
      {source && <SourceLine at={source} text={sourceLine} />}
      {remarks.length > 0 && <span class="remark">{remarks.join(' ')}</span>}
    </span>
  );
}
