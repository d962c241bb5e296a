import type { Steps } from '../../building/steps';
import { is, WORD } from '../english';
import { CUE } from '../reading/cues';
import type { Census, Name } from './census';
import { coreOf } from './types';

/** Outside a document that gives the full name, a surname means the person who has this share of its use. */
const DOMINANT_SHARE = 0.8;
/** A word that is used this many times more often than the full name stands for something of its own. */
const MOST_USES = 20;

/** Finds whom "Harrow", "Ines" or "Harrow Jr" means. */
export class ShortForms {
  private readonly formsOf = new Map<Name, Name[]>();
  private readonly inCase = new Map<Name, Name>();
  /** Null where the document has two such people. */
  private inDocument = new Map<Name, Name | null>();

  *learn(census: Census): Steps {
    const bearers = new Map<Name, Map<Name, number>>();
    for (const name of census.byKey.values()) {
      yield;
      if (name.type !== 'person') continue;
      const { given, others } = shortSpellingsOf(name.words);
      const [first, ...rest] = [given, ...others].map((spelling) =>
        spelling ? census.find(spelling) : undefined,
      );
      const isShort = (form: Name | undefined): form is Name => !!form && mayBeShort(form, name);
      const forms = [first, ...rest].filter(isShort);
      if (forms.length > 0) this.formsOf.set(name, forms);
      for (const form of rest.filter(isShort)) {
        const uses = bearers.get(form) ?? new Map<Name, number>();
        bearers.set(form, uses.set(name.root, (uses.get(name.root) ?? 0) + name.count + 1));
      }
    }
    for (const [form, uses] of bearers) {
      let total = 0;
      for (const count of uses.values()) total += count;
      for (const [person, count] of uses)
        if (count >= DOMINANT_SHARE * total && form.count <= MOST_USES * count && form.type === 'person')
          this.inCase.set(form, person);
      yield;
    }
  }

  /** Starts on a document that has these names. */
  *open(names: Iterable<Name>): Steps {
    this.inDocument = new Map();
    for (const name of names) {
      for (const form of this.formsOf.get(name) ?? this.formsOf.get(name.root) ?? []) {
        const earlier = this.inDocument.get(form);
        this.inDocument.set(form, earlier === undefined || earlier === name.root ? name.root : null);
      }
      yield;
    }
  }

  /** The full name that a sighting stands for, if it is short for one. */
  fullNameOf(name: Name, cues: number): Name | undefined {
    const full = this.inDocument.get(name);
    if (full === null || name.same) return undefined;
    const isWord = !name.key.includes(' ');
    const isPlainWord = isWord && is(name.spelling, WORD.common) && !(cues & (CUE.person | CUE.agent));
    if (isPlainWord && cues & (CUE.opens | CUE.weak | CUE.definite)) return undefined;
    if (full) return name.type === 'organisation' && !(cues & CUE.person) ? undefined : full;
    return isPlainWord ? undefined : this.inCase.get(name);
  }
}

function mayBeShort(form: Name, full: Name): boolean {
  if (form === full || form.declared || form.type === 'place') return false;
  // "Ivo Brandt" may be the father of "Ivo Brandt Jr", unless the case speaks mostly of the son.
  return !form.key.includes(' ') || is(form.words.at(-1)!, WORD.generation) || form.count < full.count;
}

function shortSpellingsOf(words: string[]): { given?: string; others: string[] } {
  const core = coreOf(words);
  if (core.length < 2) return { others: [] };
  const surname = core.at(-1)!;
  const others = [surname, core.length > 2 ? core.slice(-2).join(' ') : ''];
  const last = words.at(-1)!;
  if (is(last, WORD.generation)) others.push(`${surname} ${last}`, words.slice(0, -1).join(' '));
  return { given: core[0], others };
}
