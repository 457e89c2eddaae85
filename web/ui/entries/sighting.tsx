import type { VNode } from 'preact';
import type { Sighting } from '../../../support/runs/sightings.js';
import { Callout, Empty, Facts, Section, Split, useImageUrl, Viewer } from '../kit/index.js';

export function SightingView({ data: { test, matcher, locator, page, message, picture } }: { data: Sighting }): VNode {
  const imageUrl = useImageUrl();
  const details = (
    <>
      <Callout tone="bad" text={message} />
      <Section title="Check">
        <Facts facts={{ Matcher: <code>{matcher}</code>, Locator: <code>{locator}</code>, Page: page, Test: test }} />
      </Section>
    </>
  );
  return (
    <Split details={details}>
      {picture ? (
        <Viewer after={{ url: imageUrl(picture), label: 'What a reader saw' }} />
      ) : (
        <Empty icon="image" title="This check left no picture" />
      )}
    </Split>
  );
}
