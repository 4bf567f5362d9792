import '@fontsource-variable/inter/wght.css';
import { mount } from 'svelte';
import { FIGURE_FONT } from './sheet/grid/text.ts';
import App from './shell/App.svelte';
import './theme.css';

// Loads the text face too, as its fallback, so that the first frame is not drawn in a stand-in.
await document.fonts.load(FIGURE_FONT).catch(console.error);
mount(App, { target: document.body });
