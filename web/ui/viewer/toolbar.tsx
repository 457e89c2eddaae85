import type { VNode } from 'preact';
import { count } from '../../../support/host/wording.js';
import { useKeys } from '../hooks.js';
import { Button } from '../kit/button.js';
import { MODES, type Mode, type Preferences } from './modes.js';
import type { CameraControls } from './use-camera.js';

interface ToolbarProps {
  modes: Mode[];
  mode?: Mode;
  onMode(mode: Mode): void;
  regions: number;
  preferences: Preferences;
  prefer(changes: Partial<Preferences>): void;
  controls: CameraControls;
}

export function Toolbar({ modes, mode, onMode, regions, controls, preferences, prefer }: ToolbarProps): VNode {
  const { camera, region, jump, zoom, fit } = controls;
  const { showsRegions, isWide } = preferences;
  const toggleRegions = (): void => prefer({ showsRegions: !showsRegions });
  const toggleWide = (): void => prefer({ isWide: !isWide });
  useKeys({ h: toggleRegions, w: toggleWide });
  const quiet = { tone: 'quiet', labelled: 'never' } as const;
  const level = `${Math.round((camera?.zoom ?? 1) * 100)}%`;
  return (
    <div class="toolbar">
      {modes.length > 0 && (
        <fieldset class="segments" aria-label="Mode">
          {modes.map((name, at) => (
            <Button label={MODES[name]} shortcut={`${at + 1}`} pressed={name === mode} onClick={() => onMode(name)} />
          ))}
        </fieldset>
      )}
      {regions > 0 && (
        <div class="tools">
          <Button
            {...quiet}
            label="Mark the changed regions"
            icon="frame"
            shortcut="h"
            pressed={showsRegions}
            onClick={toggleRegions}
          />
          <Button {...quiet} label="Previous region" icon="up" shortcut="p" onClick={() => jump(-1)} />
          <output aria-label="Region">
            {region === undefined ? count(regions, 'region') : `${region + 1} of ${regions}`}
          </output>
          <Button {...quiet} label="Next region" icon="down" shortcut="n" onClick={() => jump(1)} />
        </div>
      )}
      <div class="tools zoom">
        <Button {...quiet} label="Zoom out" icon="minus" shortcut="-" onClick={() => zoom(-1)} />
        <Button tone="quiet" label={level} hint="Fit the width (0)" shortcut="0" onClick={fit} />
        <Button {...quiet} label="Zoom in" icon="plus" shortcut="+" onClick={() => zoom(1)} />
        <Button
          {...quiet}
          label="Hide the side panels"
          icon="widen"
          shortcut="w"
          pressed={isWide}
          onClick={toggleWide}
        />
      </div>
    </div>
  );
}
