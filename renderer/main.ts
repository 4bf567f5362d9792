import '@fontsource-variable/inter/wght.css';
import { mount } from 'svelte';
import { CELL_FONT } from './sheet/grid/text.ts';
import App from './shell/App.svelte';
import './theme.css';

// A canvas does not redraw itself when its font arrives.
await document.fonts.load(CELL_FONT, 'A0').catch(console.error);
mount(App, { target: document.body });
