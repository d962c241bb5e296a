import { routes } from '@trails/contracts';
import { until } from '../../testing/person';

const SYLLABLES = 'ba de fi go ku la me ni po ru sa te vi wo zu'.split(' ');
const LINES_PER_FILE = 1000;

export const word = (number) =>
  [...(number + 15 ** 2).toString(15)].map((digit) => SYLLABLES[parseInt(digit, 15)]).join('');
export const name = (number) =>
  `${word(number)}n ${word(number * 7 + 1)}r`.replace(/\b\w/g, (letter) => letter.toUpperCase());

/** It names two of `people` invented people, who mostly meet within their own circle of 40. */
function meeting(line, people) {
  const person = line % people;
  const other =
    line % 11 === 0 ? (line * 31) % people : person - (person % 40) + ((line * 17 + (line >> 9)) % 40);
  const words = Array.from({ length: 30 }, (_, place) => word((line * 13 + place * place * 101) % 3001));
  return JSON.stringify({
    text: `${name(person)} met ${name(other)} about the ${words.join(' ')}.`,
    date: new Date(Date.UTC(2015, 0, 1 + ((line * 37) % 3000))).toISOString().slice(0, 10),
    source: `Office ${line % 50}`,
  });
}

/** A new case of `size` dated fragments, read and ready. */
export async function generateCase(stage, size, role?) {
  const files = {};
  for (let line = 0; line < size; line++) {
    const file = `meetings-${Math.floor(line / LINES_PER_FILE)}.jsonl`;
    files[file] = `${files[file] ?? ''}${meeting(line, size / 5)}\n`;
  }
  const { analyst, params } = await stage.newCase(role);
  await analyst.send(params, files);
  await until(async () => (await analyst.api(routes.getCase, { params })).fragmentCount === size, 400_000);
  return { analyst, params };
}
