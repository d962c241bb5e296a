import { readFileSync } from 'node:fs';
import MiniSearch from 'minisearch';
import { stem } from 'porter2';
// Not through the library's index: the peer's process must not pay for loading the engine.
import { STOP_WORDS } from '../../../libs/graph/src/text/stop-words';
import type { CorpusRecord } from '../../sets/question-set';

/** The peer, with the engine's own stemmer and stop words. */
export function indexWithMiniSearch(records: readonly CorpusRecord[]): MiniSearch<CorpusRecord> {
  const index = new MiniSearch<CorpusRecord>({
    idField: '_id',
    fields: ['title', 'text'],
    processTerm(term) {
      const word = term.toLowerCase();
      return STOP_WORDS.has(word) ? null : stem(word);
    },
  });
  index.addAll(records);
  return index;
}

/** What somebody would write in place of `trails search --questions --format trec`. */
function printTrecRun(corpusPath: string, queriesPath: string): void {
  const read = (path: string): CorpusRecord[] =>
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as CorpusRecord);
  const index = indexWithMiniSearch(read(corpusPath));
  const lines = read(queriesPath).flatMap(({ _id, text }) =>
    index
      .search(text)
      .slice(0, 10)
      .map(({ id, score }, rank) => `${_id} Q0 ${id} ${rank + 1} ${score} minisearch\n`),
  );
  process.stdout.write(lines.join(''));
}

if (require.main === module) printTrecRun(process.argv[2], process.argv[3]);
