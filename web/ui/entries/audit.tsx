import type { VNode } from 'preact';
import { describeRange } from '../../../support/audit/describe.js';
import type { SharedFinding } from '../../../support/audit/finding.js';
import { Callout, Facts, Flow, Section, Split, useImageUrl, Viewer } from '../kit/index.js';

export function FindingView({ data }: { data: SharedFinding }): VNode {
  const { message, rule, width, selectors, pages, picture, repeats, alike, symptoms, isKnown, test } = data;
  const imageUrl = useImageUrl();
  const details = (
    <>
      <Callout tone={isKnown ? 'warn' : 'bad'} text={`At ${width} px, ${message}`} />
      <Section title="Widths affected">
        <WidthBar {...data} />
      </Section>
      <Section title="Fault">
        <Facts
          facts={{
            Rule: <code>{rule}</code>,
            Elements: <Lines items={selectors} />,
            [pages.length > 1 ? 'Pages' : 'Page']: <Lines items={pages} />,
            [`${repeats} more like it`]: repeats > 0 && <Lines items={alike} />,
            Baseline: isKnown && 'Known, so it does not fail the audit',
            Test: test,
          }}
        />
      </Section>
      {symptoms.length > 0 && (
        <Section title="With it">
          {symptoms.map((symptom) => (
            <p key={symptom.message}>
              <code>{symptom.rule}</code> at {describeRange(symptom.widths)}: {symptom.message}
            </p>
          ))}
        </Section>
      )}
    </>
  );
  return (
    <Split details={details}>
      <Viewer after={{ url: imageUrl(picture), label: `The page at ${width} px` }} />
    </Split>
  );
}

function Lines({ items }: { items: string[] }): VNode {
  return (
    <ul class="audit-lines">
      {items.map((item) => (
        <li key={item}>
          <code>{item}</code>
        </li>
      ))}
    </ul>
  );
}

function WidthBar({ widths, audited: [least, greatest] }: SharedFinding): VNode {
  const share = (pixels: number): string => `${(100 * pixels) / (greatest - least + 1)}%`;
  return (
    <figure class="width-bar">
      <div class="width-bar-track">
        <div style={{ left: share(widths[0] - least), width: share(widths[1] - widths[0] + 1) }} />
      </div>
      <figcaption>
        <span>{least}</span>
        <strong>{describeRange(widths)}</strong>
        <span>{greatest}</span>
      </figcaption>
    </figure>
  );
}

export function AuditNoticeView({ data }: { data: string }): VNode {
  return (
    <Flow label="Details">
      <Callout tone="bad" text={data} />
    </Flow>
  );
}
