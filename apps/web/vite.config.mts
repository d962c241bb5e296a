import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react-swc';
import { defineConfig } from 'vite';
import { compression } from 'vite-plugin-compression2';

const at = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** It is a fifth of the whole, so only its own page loads it. */
const REPORT_EDITOR =
  /web[\\/]src[\\/]report[\\/]|node_modules[\\/](@tiptap|prosemirror-|diff[\\/]|linkifyjs)/;

export default defineConfig({
  root: at('.'),
  plugins: [react(), compression({ algorithms: ['gzip'], include: /\.(js|css)$/ })],
  resolve: {
    alias: {
      '@trails/contracts': at('../../libs/contracts/src/index.ts'),
      '@trails/graph/query': at('../../libs/graph/src/query/index.ts'),
    },
  },
  build: {
    outDir: at('../../dist/web'),
    emptyOutDir: true,
    // The content security policy allows no `data:` fonts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    // The pages are small beside the libraries. In one file, they open with no chain of requests, and in an outage too.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'app', test: (id) => !REPORT_EDITOR.test(id) }] } },
    },
  },
  // The layout's worker needs a few words from the contracts, and none of their schemas.
  worker: { rolldownOptions: { treeshake: { moduleSideEffects: false } } },
  server: { proxy: { '/api': { target: `http://127.0.0.1:${process.env.PORT ?? 4650}`, ws: true } } },
});
