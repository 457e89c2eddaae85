import type { VNode } from 'preact';
import { MEANINGS } from '../../../support/redcheck/outcomes.js';
import type { RuleResult } from '../../../support/redcheck/record.js';
import { Callout, Facts, Flow, Message, Section, SourceLine, Split, useImageUrl, Viewer } from '../kit/index.js';

export function RuleView({ data }: { data: RuleResult }): VNode {
  const imageUrl = useImageUrl();
  const { images } = data;
  if (!images) {
    return (
      <Flow label="Details">
        <Details {...data} />
      </Flow>
    );
  }
  return (
    <Split details={<Details {...data} />}>
      <Viewer
        before={{ url: imageUrl(images.before), label: 'With the rule' }}
        after={{ url: imageUrl(images.after), label: 'Without it' }}
        diffUrl={imageUrl(images.diff)}
      />
    </Split>
  );
}

function Details(rule: RuleResult): VNode {
  const { outcome, source = 'From a script', declaration, declarations, test, tests, page, pixels, message } = rule;
  const { tone, meaning } = MEANINGS[outcome];
  const facts = {
    'Tests using it': tests,
    [outcome === 'caught' ? 'Caught by' : 'Pictured in']: test,
    Page: page,
    'Pixels changed': pixels?.toLocaleString('en-US'),
  };
  return (
    <>
      <Callout tone={tone} text={`${outcome.replace(/^./, (first) => first.toUpperCase())}: ${meaning}.`} />
      <Section title="Switched off">
        <SourceLine at={source} text={declaration ?? declarations.join('; ')} />
      </Section>
      <Section title="Evidence">
        <Facts facts={facts} />
      </Section>
      {message && (
        <Section title={outcome === 'caught' ? 'How it failed' : 'Why'}>
          <Message text={message} />
        </Section>
      )}
    </>
  );
}
