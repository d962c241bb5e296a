import { Encoder, type EncoderInput } from './encoder/encoder';

export interface InferenceRequest {
  folder: string;
  inputs: EncoderInput[];
}

export type InferenceReply = { outputs: Float32Array[] } | { fault: string };

const encoders = new Map<string, Encoder>();

async function answer({ folder, inputs }: InferenceRequest): Promise<InferenceReply> {
  const encoder = encoders.get(folder) ?? (await Encoder.load(folder));
  encoders.set(folder, encoder);
  const outputs: Float32Array[] = [];
  for (const input of inputs) outputs.push(await encoder.run(input));
  return { outputs };
}

// Only the channel keeps this process alive, so it ends with its parent, however that ends.
process.on('message', (request: InferenceRequest) => {
  void answer(request)
    .catch((error: Error) => ({ fault: error.message }))
    .then((reply) => process.send?.(reply, () => {}));
});
