import childProcess from 'node:child_process';
import { useReaders } from '../testing/files';
import { ReaderPool, ReadersStoppedError } from './reader-pool';

const small = Buffer.from('The gate was open.');
const large = Buffer.from('The gate was open and the guard asleep. '.repeat(500_000));
const fork = jest.spyOn(childProcess, 'fork');
const latestChild = () => fork.mock.results.at(-1).value;

describe("while one owner's files fill every process", () => {
  it("reads another's file first", async () => {
    const pool = new ReaderPool({ processes: 1 });
    const held = [large, large].map((bytes) =>
      pool.read({ name: 'a.txt', bytes }, undefined, undefined, 'busy').catch(() => 'stopped'),
    );

    latestChild().kill('SIGSTOP');
    const reading = await pool.read({ name: 'b.txt', bytes: small }, undefined, undefined, 'quiet');
    pool.close();
    expect([reading.segment !== undefined, ...(await Promise.all(held))]).toEqual([
      true,
      'stopped',
      'stopped',
    ]);
  });
});

describe('a reader that misbehaves fails one file, and the next is read', () => {
  const { readApart } = useReaders({ processes: 1, baseStallMs: 60_000 });
  const tight = useReaders({ processes: 1, baseMemoryBytes: 130 * 2 ** 20, memoryPerFileByte: 0 });

  it('when it crashes', async () => {
    const [doomed, next] = [readApart('a.txt', large), readApart('b.txt', small)];
    latestChild().kill('SIGKILL');
    await expect(doomed).rejects.toMatchObject({ code: 'crashed' });
    expect((await next).passages).toHaveLength(1);
  });

  it('when it hangs', async () => {
    await readApart('a.txt', small);
    const stuck = latestChild();
    stuck.kill('SIGSTOP');
    jest.useFakeTimers();
    const doomed = readApart('a.txt', small);
    jest.advanceTimersByTime(61_000);
    jest.useRealTimers();
    await expect(doomed).rejects.toMatchObject({ code: 'timed-out' });
    expect((await readApart('b.txt', small)).passages).toHaveLength(1);
    expect(stuck.signalCode).toBe('SIGKILL');
  });

  it('when it passes its cap on memory', async () => {
    await expect(tight.readApart('a.txt', large)).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('130 MB'),
    });
    expect((await tight.readApart('b.txt', small)).passages).toHaveLength(1);
  });
});

it('does not blame the file when the pool is closed under it', async () => {
  const pool = new ReaderPool();
  const reading = pool.read({ name: 'a.txt', bytes: large });
  pool.close();
  await expect(reading).rejects.toBeInstanceOf(ReadersStoppedError);
});
