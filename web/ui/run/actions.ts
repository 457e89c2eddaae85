import type { ListedShot } from '../../server/api.js';
import type { ButtonProps } from '../kit/button.js';

type Action = Pick<ButtonProps, 'label' | 'icon' | 'tone'> & { done: string };

interface Actions {
  approved: Action;
  rejected: Action;
  noun: string;
}

const ON_SHOTS: Actions = {
  approved: { label: 'Approve', icon: 'check', tone: 'good', done: 'Approved' },
  rejected: { label: 'Reject', icon: 'cross', tone: 'bad', done: 'Rejected' },
  noun: 'shot',
};

const ON_ORPHANS: Actions = {
  approved: { label: 'Delete', tone: 'bad', done: 'Deleted' },
  rejected: { label: 'Keep', done: 'Kept' },
  noun: 'golden',
};

/** How each verdict is worded and drawn for these shots. */
export function actionsOn(shots: ListedShot[]): Actions {
  return shots.every(({ outcome }) => outcome === 'orphaned') ? ON_ORPHANS : ON_SHOTS;
}
