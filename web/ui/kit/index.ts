// The parts that the view of a run entry is made of.
export { Viewer } from '../viewer/viewer.js';
export { Button } from './button.js';
export { Flow, Split } from './layout.js';
export { Picture, useImageUrl } from './picture.js';
export { Badge, Callout, Empty, Facts, Message, Section, SourceLine } from './text.js';
