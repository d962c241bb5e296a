import { sentenceCase } from './text';

/** A factor that is not listed here still shows, under its own name. */
const FACTORS: Record<string, [label: string, meaning: string] | undefined> = {
  coverage: [
    'New ground',
    'How much of the question this passage covers that the chain had not covered yet.',
  ],
  link: ['Link', 'How strong the link from the passage before is.'],
  chain: ['Chain so far', 'What the steps before this one are worth.'],
  anchor: [
    'Anchor',
    'The passage is about a name in the question, or brings together people or documents that the search found.',
  ],
  context: ['Context', 'The linking name stands beside a word of the question.'],
  superseded: ['Superseded', 'A later statement may have replaced this one.'],
  commons: ['Commons', 'What earlier runs and analysts’ marks on related questions add or take away.'],
  model: ['Model', 'How relevant a model judged the passage to be.'],
  rivalry: ['Rival steps', 'A step among many that are as good is less likely to be the right one.'],
  cost: ['Step cost', 'Every step costs a little, so a longer chain must earn its length.'],
  reliability: ['Reliability', 'How far the source is trusted.'],
  framing: ['Framing', 'How well the passage fits this agent’s angle on the question.'],
  attraction: ['Trail', 'The pull of trails that other agents left.'],
  repellent: ['Already read', 'Agents avoid passages that have been read, so that they spread out.'],
  noise: ['Chance', 'A draw from the seed, so that agents try different things.'],
  deposit: ['Trail left', 'How much trail the agent left behind on this move.'],
};

export const factorLabel = (name: string): string => FACTORS[name]?.[0] ?? sentenceCase(name);
export const factorMeaning = (name: string): string | undefined => FACTORS[name]?.[1];
