import { buffer } from 'node:stream/consumers';
import { writeZip } from './zip';

it('breaks off when a file fails, so that a part cannot pass for the whole', async () => {
  function* failing() {
    yield 'The start.';
    throw new Error('Unreadable');
  }
  await expect(buffer(writeZip({ 'whole.txt': ['Whole.'], 'cut.txt': failing() }))).rejects.toThrow(
    'Unreadable',
  );
});
