import { demoCase } from '@trails/features/demo';
import type { PlantedCase } from './planted-case';

export const plantedDemo: PlantedCase = {
  caseFile: demoCase,
  truth: {
    start: 'claim-form',
    chains: [
      ['vessel-track', 'crane-log', 'deckhand-interview', 'sale-listing', 'dealer-email'],
      ['weather-summary', 'wave-log', 'load-estimate', 'dive-survey', 'beach-find', 'rope-test'],
      ['service-log', 'changelog-420', 'changelog-421', 'bench-test', 'hook-inspection', 'release-memory'],
    ],
    bridge: { fragment: 'dawn-note', approach: 'weather-summary', hypothesis: 0 },
  },
};
