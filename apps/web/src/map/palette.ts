export const palettes = {
  light: {
    paper: '#f8f7f3',
    islands: ['#e6eee8', '#f1ebdd', '#e6ebf1', '#f1e8e6', '#ebeedd', '#ece8f0', '#e2eeee'],
    islandLabels: ['#446350', '#74613a', '#4a5f7a', '#7d544d', '#5e6838', '#665379', '#3d6666'],
    link: 'rgba(70, 80, 72, 0.13)',
    deadEnd: '#b5b3a9',
    node: '#aeb2a8',
    visited: '#59665f',
    trail: '#e09a2d',
    corridor: '#a85f06',
    glow: 'rgba(242, 176, 74, 0.3)',
    against: '#b93a2e',
    commons: '#4f7fbf',
    ink: '#1f2421',
    agents: ['#1b6f5e', '#2f62b0', '#8a4bb0', '#0e7490', '#55681a'],
  },
  dark: {
    paper: '#151a18',
    islands: ['#1c2722', '#26241b', '#1c232b', '#28201f', '#22261b', '#231f29', '#1a2728'],
    islandLabels: ['#93b8a2', '#c2b388', '#97aec9', '#c9a09a', '#adba88', '#b3a0ca', '#8bbcbe'],
    link: 'rgba(200, 215, 205, 0.11)',
    deadEnd: '#4f5853',
    node: '#55605a',
    visited: '#aebab3',
    trail: '#cf9032',
    corridor: '#f7bd5c',
    glow: 'rgba(242, 176, 74, 0.2)',
    against: '#f08a7e',
    commons: '#7fa8e0',
    ink: '#eef1ed',
    agents: ['#6fd0b6', '#8ab4f8', '#cfa0ee', '#67d0e8', '#bcd477'],
  },
};

export type Palette = (typeof palettes)['light'];

/** Agents go by letter, because numbers on the map are the corridor's steps. */
export const agentName = (agent: number): string => String.fromCharCode(65 + agent);
export const agentColour = ({ agents }: Palette, agent: number): string => agents[agent % agents.length];
