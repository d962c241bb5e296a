import { withoutMasthead } from './citation';

const date = '2024-03-14';
const body = 'A crate of violins was signed out by Orla Quill on Tuesday.';

it('folds away a masthead, but never a text that is all short lines or has no headline', () => {
  const text = `The Harbour Post\n\nViolins missing\n14 March 2024\n${body}`;
  expect(withoutMasthead({ text, title: 'Violins missing', date })).toBe(body);
  expect(withoutMasthead({ text, date })).toContain('The Harbour Post');
  expect(withoutMasthead({ text: 'Skills\nDriving\nFirst aid', title: 'Skills', date })).toContain('Driving');
});
