import { Worker } from 'node:worker_threads';
import { MEGABYTE } from '../limits';
import { readSegment, renderPage } from '../read-document';
import { UnreadableError } from '../unreadable-error';
import { MEMORY_SIGNAL, type Report, type Task } from './messages';

/**
 * Node caps only its own heap, and not buffers, WebAssembly or native code. A second thread can watch
 * all of them while the first is busy, and can end a reader whose parent is gone.
 */
const WATCHDOG = `
  const { capMegabytes, parent } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
    if (process.memoryUsage.rss() > Atomics.load(capMegabytes, 0) * ${MEGABYTE}) process.kill(process.pid, '${MEMORY_SIGNAL}');
  }, 50);`;

const capMegabytes = new Int32Array(new SharedArrayBuffer(4)).fill(2 ** 30);
new Worker(WATCHDOG, { eval: true, workerData: { capMegabytes, parent: process.ppid } }).unref();

function report(message: Report): void {
  process.send?.(message);
}

async function perform({ file, page, options, memoryBytes }: Task): Promise<void> {
  Atomics.store(capMegabytes, 0, memoryBytes / MEGABYTE);
  try {
    const result = await (page === undefined
      ? readSegment(file, (done, total) => report({ kind: 'page', done, total }), options)
      : renderPage(file, page));
    report({ kind: 'done', result, residentBytes: process.memoryUsage.rss() });
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    report({
      kind: 'unreadable',
      code: error.code,
      message: error.message,
      residentBytes: process.memoryUsage.rss(),
    });
  }
}

process.on('message', (task: Task) => void perform(task));
process.on('disconnect', () => process.exit());
// These can reach the whole process group, and must not fail the file in hand. The parent stops its readers.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
