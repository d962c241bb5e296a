import type { Corpus } from '../corpus';
import type { NameIndex } from '../names/index-names';
import type { Postings } from '../search/postings';

/** The words, names and terms of one version of a case. */
export interface GraphIndex {
  corpus: Corpus;
  names: NameIndex;
  terms: Postings;
}
