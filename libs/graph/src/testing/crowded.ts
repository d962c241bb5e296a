import { documentOf } from './graph-of';

const wordFor = (number: number) =>
  [...number.toString(10).padStart(5, '0')].map((digit) => `${'bdfgklmnrv'[digit]}a`).join('');

/** Two records, each of which lists the same made-up full names. */
export function crowdedRecords(nameCount: number) {
  const names = Array.from({ length: nameCount }, (_, at) => `Zo${wordFor(at)} Xu${wordFor(at)}`).join(', ');
  return documentOf([`Guests were ${names}`, `Donors were ${names}`]);
}

/** Drives a generator to its end. */
export function workOf(work) {
  const before = process.cpuUsage();
  for (let steps = 0; ; steps++) {
    const { done, value } = work.next();
    if (done) return { value, steps, cpuMs: process.cpuUsage(before).user / 1000 };
  }
}
