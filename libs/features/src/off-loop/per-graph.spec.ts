import { oncePerGraph } from './per-graph';

it('makes one pass for all who ask about a graph, another for the next graph, and keeps no failure', async () => {
  let passes = 0;
  const sizeOf = oncePerGraph(function* (graph) {
    yield;
    if (++passes === 1) throw new Error('Broken');
    return graph.fragmentCount;
  });
  const [graph, next]: any[] = [{ fragmentCount: 3 }, { fragmentCount: 4 }];
  await expect(sizeOf(graph, { workspaceId: 'w', userId: 'a' })).rejects.toThrow('Broken');
  expect(
    await Promise.all([
      sizeOf(graph, { workspaceId: 'w', userId: 'a' }),
      sizeOf(graph, { workspaceId: 'w', userId: 'b' }),
      sizeOf(next, { workspaceId: 'w', userId: 'a' }),
    ]),
  ).toEqual([3, 3, 4]);
  expect(passes).toBe(3);
});
