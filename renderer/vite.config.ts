import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  build: {
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // The page is read from disk or over loopback, where one bundle is quickest.
    chunkSizeWarningLimit: 1000,
    // The build gathers the licences of the packages that this lists.
    license: { fileName: 'packages.json' },
    modulePreload: false,
    target: 'es2024',
    // Nothing is cached, and the window finds its icon by name.
    rolldownOptions: { output: { assetFileNames: 'assets/[name][extname]' } },
  },
});
