import { createTheme, type CSSVariablesResolver, type MantineColorsTuple } from '@mantine/core';

const shades = (list: string): MantineColorsTuple => list.split(' ') as unknown as MantineColorsTuple;

/** Pine is for what a person can do, amber for what the swarm found, red for what argues against it. */
export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  headings: {
    fontFamily: "'Source Serif 4 Variable', Georgia, serif",
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.75rem' }, h2: { fontSize: '1.2rem' }, h3: { fontSize: '1.05rem' } },
  },
  primaryColor: 'pine',
  primaryShade: 7,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  black: '#1f2421',
  colors: {
    pine: shades('#eef6f3 #dcece6 #b9dacf #93c7b7 #72b5a2 #4f9f8a #2f806d #226b5b #1b574b #17453d'),
    amber: shades('#fdf6e7 #faebcb #f6d9a0 #f3c571 #f2b04a #e5982a #c97c12 #9a5a08 #814b09 #663b0a'),
    red: shades('#fdf1ef #fae1dd #f4c1ba #ee9f95 #e88074 #da5d50 #c44236 #ad342a #922b23 #78241e'),
    gray: shades('#f8f7f3 #f1efe9 #e8e5dd #dfdbd1 #cbc7bb #a5a296 #6b6a61 #54544d #3a3b36 #242622'),
    dark: shades('#e2e6e2 #c3c9c4 #a0a9a3 #78827c #39423e #2d3531 #222926 #1a201d #151a18 #101412'),
  },
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    InputWrapper: { styles: { required: { display: 'none' } } },
    Paper: { defaultProps: { withBorder: true } },
    Table: { defaultProps: { verticalSpacing: 'sm', horizontalSpacing: 'md' } },
    Tooltip: { defaultProps: { multiline: true, maw: 300, fz: 'xs', events: { hover: true, focus: true } } },
    Modal: { defaultProps: { centered: true, closeButtonProps: { 'aria-label': 'Close' } } },
    Drawer: { defaultProps: { position: 'right', closeButtonProps: { 'aria-label': 'Close' } } },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' } } },
  },
});

export const themeVariables: CSSVariablesResolver = () => ({
  variables: { '--panel-width': 'clamp(444px, 33vw, 560px)' },
  light: {
    '--mantine-color-dimmed': '#65645b',
    '--mantine-color-placeholder': '#77756b',
    '--page': '#f8f7f3',
    '--sidebar': '#14302b',
    '--corridor': '#a85f06',
    '--sunken': '#f1efe9',
    '--line': '#e3dfd5',
    '--trail': '#c97c12',
    '--trail-text': '#814b09',
    '--against': '#ad342a',
    '--highlight': '#fae3b0',
  },
  dark: {
    '--mantine-color-dimmed': '#a0a9a3',
    '--mantine-color-placeholder': '#8f9993',
    '--mantine-color-anchor': '#93c7b7',
    '--mantine-color-error': '#ee9f95',
    '--mantine-color-gray-light': '#2d3531',
    '--mantine-color-amber-light': '#332a18',
    '--mantine-color-pine-light': '#1f3d35',
    '--mantine-color-red-light': '#40231f',
    '--mantine-color-indigo-light': '#262c4d',
    // Left to the library, all are near white, and a quiet Delete looks like any other button.
    '--mantine-color-gray-light-color': '#c3c9c4',
    '--mantine-color-amber-light-color': '#f3c571',
    '--mantine-color-pine-light-color': '#93c7b7',
    '--mantine-color-red-light-color': '#ee9f95',
    '--page': '#151a18',
    '--sidebar': '#0d1412',
    '--corridor': '#f7bd5c',
    '--sunken': '#101412',
    '--line': '#2d3531',
    '--trail': '#f2b04a',
    '--trail-text': '#f3c571',
    '--against': '#ee9f95',
    '--highlight': '#5c4314',
  },
});
