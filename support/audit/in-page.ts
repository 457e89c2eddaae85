import { pageModule } from '../browser/inject.js';

export const inPage = pageModule<typeof import('../page/audit/index.js')>('audit');
