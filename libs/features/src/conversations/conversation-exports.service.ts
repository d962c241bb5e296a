import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { describePlace, type MessageFilter } from '@trails/contracts';
import type { CaseScope } from '../core';
import { type Cell, writeCsv } from '../exports';
import { inTurns, OffLoop } from '../off-loop';
import { Passages } from '../search';
import { fragmentsOf } from './case-messages';
import type { Letter } from './correspondence';
import { MessageSelector, type Selection } from './selection';
import { countExchanges } from './tallies';

const ROWS_PER_BATCH = 200;
/** A spreadsheet's cell holds little more. */
const LONGEST_TEXT = 32_000;
const MESSAGE_COLUMNS = 'date,from,to,subject,thread,quoted,copies,document,place,fragment,text'.split(',');
const EXCHANGE_COLUMNS = 'from,to,messages,to them alone,sent back,first,last'.split(',');

function* inBatches<Item>(items: Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += ROWS_PER_BATCH) yield items.slice(at, at + ROWS_PER_BATCH);
}

@Injectable()
export class ConversationExportsService {
  constructor(
    private readonly selector: MessageSelector,
    private readonly passages: Passages,
  ) {}

  @OffLoop()
  async messages(
    scope: CaseScope,
    filter: MessageFilter & { thread?: string },
  ): Promise<AsyncIterable<string>> {
    const selection = await this.selector.select(scope, filter);
    const thread = filter.thread && selection.threadAt(await this.passages.currentId(scope, filter.thread));
    const letters = selection.letters.filter((letter) => !thread || letter.thread === thread);
    return writeCsv(MESSAGE_COLUMNS, this.messageRows(scope, selection, letters));
  }

  @OffLoop()
  async exchanges(scope: CaseScope, filter: MessageFilter): Promise<AsyncIterable<string>> {
    const { ofAnyone, chosen } = await this.selector.select(scope, filter);
    const rows = (await inTurns(scope, countExchanges(ofAnyone, chosen))).map(
      ({ from, to, count, aloneCount, backCount, first, last }) => [
        from.label,
        to.label,
        count,
        aloneCount,
        backCount,
        first,
        last,
      ],
    );
    return writeCsv(EXCHANGE_COLUMNS, Readable.from(inBatches(rows)));
  }

  private async *messageRows(
    scope: CaseScope,
    { graph }: Selection,
    letters: Letter[],
  ): AsyncGenerator<Cell[][]> {
    const firstOf = ({ message }: Letter): number => fragmentsOf(message)[0];
    for (const batch of inBatches(letters)) {
      const cited = await this.passages.cite(scope, graph, batch.map(firstOf));
      yield batch.flatMap((letter) => {
        const { message, from, to, thread } = letter;
        const { date, subject, isQuoted } = message.written;
        const fragment = cited.get(firstOf(letter));
        if (!fragment || fragment.erased) return [];
        const text = fragmentsOf(message)
          .map((index) => graph.fragments.passage(index).text)
          .join('\n\n');
        return [
          [
            ...[
              date,
              from?.label,
              to.map(({ label }) => label).join('; '),
              subject,
              graph.fragments.id(firstOf(thread[0])),
            ],
            ...[
              isQuoted,
              message.copies?.length ?? 0,
              fragment.documentName,
              describePlace(fragment.locator),
              fragment.id,
            ],
            text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)} […]` : text,
          ],
        ];
      });
    }
  }
}
