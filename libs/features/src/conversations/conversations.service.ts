import { Injectable } from '@nestjs/common';
import {
  type Message,
  MESSAGE_FRAGMENTS_LISTED,
  type MessageFilter,
  type PageQuery,
  type ReplyOf,
  type routes,
} from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { type CaseScope, countPeriods, pageOfList } from '../core';
import { inTurns, OffLoop } from '../off-loop';
import { Passages } from '../search';
import { fragmentsOf, leadOf } from './case-messages';
import type { Letter } from './correspondence';
import { MessageSelector, type Selection } from './selection';
import { countCorrespondents, countExchanges, describeThread } from './tallies';

type Query = MessageFilter & PageQuery;
type Reply<Name extends keyof typeof routes> = Promise<ReplyOf<(typeof routes)[Name]>>;
type Summary = Pick<ReplyOf<typeof routes.listThreads>, 'messageCount' | 'periods' | 'chosen'>;

const COPIES_LISTED = 10;

function summarise({ letters, chosen }: Selection): Summary {
  return {
    messageCount: letters.length,
    periods: countPeriods(letters.map(({ message }) => message.day)),
    chosen,
  };
}

/** Its headers are left out where it has a text, since the message gives them as fields. */
function textOf({ message }: Letter): number[] {
  const all = fragmentsOf(message);
  return message.written.headerCount < all.length ? all.slice(message.written.headerCount) : all;
}

@Injectable()
export class ConversationsService {
  constructor(
    private readonly selector: MessageSelector,
    private readonly passages: Passages,
  ) {}

  @OffLoop()
  async listThreads(
    scope: CaseScope,
    query: Query & { order: 'earliest' | 'latest' | 'longest' },
  ): Reply<'listThreads'> {
    const selection = await this.selector.select(scope, query);
    const { graph, letters } = selection;
    const dated = letters.filter(({ message }) => message.day);
    const ordered =
      query.order === 'latest'
        ? [...dated.reverse(), ...letters.filter(({ message }) => !message.day)]
        : letters;
    const matches = new Map<Letter[], number>();
    for (const { thread } of ordered) matches.set(thread, (matches.get(thread) ?? 0) + 1);
    const threads = [...matches];
    if (query.order === 'longest') threads.sort(([left], [right]) => right.length - left.length);
    const { items, nextCursor } = pageOfList(threads, query);
    return {
      items: items.map(([thread, matchCount]) => describeThread(graph, thread, matchCount)),
      nextCursor,
      total: threads.length,
      ...summarise(selection),
    };
  }

  @OffLoop()
  async readThread(scope: CaseScope & { fragmentId: string }, query: Query): Reply<'getThread'> {
    const selection = await this.selector.select(scope, query);
    const thread = selection.threadAt(await this.passages.currentId(scope, scope.fragmentId));
    const letters = selection.letters.filter((letter) => letter.thread === thread);
    const { items, nextCursor } = pageOfList(letters, query);
    return {
      items: await this.describe(scope, selection.graph, items, query.q),
      nextCursor,
      total: letters.length,
      thread: describeThread(selection.graph, thread, letters.length),
    };
  }

  @OffLoop()
  async listExchanges(scope: CaseScope, query: Query): Reply<'listExchanges'> {
    const selection = await this.selector.select(scope, query);
    const exchanges = await inTurns(scope, countExchanges(selection.ofAnyone, selection.chosen));
    return { ...pageOfList(exchanges, query), total: exchanges.length, ...summarise(selection) };
  }

  @OffLoop()
  async listCorrespondents(
    scope: CaseScope,
    query: Query & { role: 'sender' | 'recipient' | 'either'; name: string },
  ): Reply<'listCorrespondents'> {
    const selection = await this.selector.select(scope, query);
    const all = await inTurns(scope, countCorrespondents(selection.letters, query.role));
    const name = query.name.toLowerCase();
    const named = all.filter(({ label }) => label.toLowerCase().includes(name));
    return { ...pageOfList(named, query), total: named.length, ...summarise(selection) };
  }

  private async describe(
    scope: CaseScope,
    graph: CaseGraph,
    letters: Letter[],
    q: string,
  ): Promise<Message[]> {
    const listed = letters.map((letter) => ({
      text: textOf(letter).slice(0, MESSAGE_FRAGMENTS_LISTED),
      copies: (letter.message.copies ?? []).slice(0, COPIES_LISTED).map(leadOf),
    }));
    const cited = await this.passages.cite(
      scope,
      graph,
      listed.flatMap(({ text, copies }) => [...text, ...copies]),
    );
    return letters.map((letter, at) => {
      const { message, from = null, to } = letter;
      const { date = null, subject = null, isQuoted } = message.written;
      return {
        id: graph.fragments.id(fragmentsOf(message)[0]),
        ...{ date, subject, from, to, isQuoted },
        hasText: message.written.opening !== '',
        fragments: this.passages.marked(
          listed[at].text.flatMap((index) => cited.get(index) ?? []),
          q,
        ),
        further: textOf(letter).length - listed[at].text.length,
        copyCount: message.copies?.length ?? 0,
        copies: listed[at].copies.flatMap((index) => cited.get(index) ?? []),
      };
    });
  }
}
