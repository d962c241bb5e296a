import { eventually } from '../../eval/server/programs';
import { addCase, addTeam } from '../../eval/server/team';
import { Topology } from '../../eval/server/topology';

const shape = { apis: 1, workers: 1, redis: true, settings: { TRAILS_SWEEP_SECONDS: '1' } };

it(
  'goes on sweeping by itself after Redis restarts empty',
  () =>
    Topology.run(shape, async (topology) => {
      await addCase(await addTeam(topology, 1), []);
      const sweeps = new Set();
      const untilSweeps = (count) =>
        eventually('sweeps', async () => {
          for (const row of await topology.sql('SELECT swept_at::text FROM sweeps')) sweeps.add(row.swept_at);
          return sweeps.size >= count;
        });
      await untilSweeps(2);

      await topology.redis.stop('SIGKILL');
      await topology.redis.start();
      // The outbox may still hold two from before. Any more must come from a new scheduler.
      await untilSweeps(sweeps.size + 5);
      expect(topology.workers[0].crashes).toBe(0);
    }),
  300_000,
);
