import { Encoder, type EncoderInput } from './encoder/encoder';
import { NearWords } from './encoder/near-words';
import { readSpan, type Span } from './encoder/read-span';
import { type NameKinds, tagName } from './encoder/tag-name';

/** What each task gives for one input. */
export interface Outputs {
  rerank: number[];
  review: number[];
  entail: number[];
  read: Span;
  liken: string[];
  tag: NameKinds;
}
export type Task = keyof Outputs;

export interface InferenceRequest {
  task: Task;
  folder: string;
  inputs: EncoderInput[];
}

export type InferenceReply = { outputs: Outputs[Task][] } | { fault: string };

const encoders = new Map<string, Encoder>();
let nearWords: NearWords | undefined;

async function run(task: Task, folder: string, [first, second]: EncoderInput): Promise<Outputs[Task]> {
  if (task === 'liken') return (nearWords ??= new NearWords(folder)).of(first);
  const encoder = encoders.get(folder) ?? (await Encoder.load(folder));
  encoders.set(folder, encoder);
  if (task === 'tag') return tagName(encoder, first, second);
  return task === 'read' ? readSpan(encoder, first, second) : [...(await encoder.run([first, second]))];
}

async function answer({ task, folder, inputs }: InferenceRequest): Promise<InferenceReply> {
  const outputs: Outputs[Task][] = [];
  for (const input of inputs) outputs.push(await run(task, folder, input));
  return { outputs };
}

// Only the channel keeps this process alive, so it ends with its parent, however that ends.
process.on('message', (request: InferenceRequest) => {
  void answer(request)
    .catch((error: Error) => ({ fault: error.message }))
    .then((reply) => process.send?.(reply, () => {}));
});
