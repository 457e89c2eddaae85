import { defineConfig } from 'paintproof/config';

export default defineConfig({
  offline: true,
});
