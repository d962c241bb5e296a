import type { CaseGraph } from '@trails/graph';
import { messagesOf } from '../conversations';
import type { CaseScope } from '../core';
import { oncePerGraph } from '../off-loop';
import { type FoundEvents, readEvents } from './events/found-events';

const readers = new WeakMap<CaseGraph, ReturnType<typeof oncePerGraph<FoundEvents>>>();

export async function eventsOf(graph: CaseGraph, scope: CaseScope): Promise<FoundEvents> {
  const messages = await messagesOf(graph, scope);
  const read = readers.get(graph) ?? oncePerGraph(() => readEvents(graph, messages));
  readers.set(graph, read);
  return read(graph, scope);
}
