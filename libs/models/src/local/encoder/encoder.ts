import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { InferenceSession } from 'onnxruntime-node';
import { familyOf, type Family, type Tokens } from './families';
import { Layers, type EncoderConfig } from './layers';
import { readTokenizer } from './read-tokenizer';
import { Weights } from './weights';

/** Two texts to compare. */
export type EncoderInput = [string, string];

/** The models were trained on texts of about this length, and attention costs the square of it. */
const MAX_TOKENS = 256;
/** No token is read past this, so a huge text costs no more than a long one. */
const MAX_CHARACTERS = MAX_TOKENS * 12;

/**
 * A BERT, RoBERTa or DeBERTa checkpoint, as its publisher released it, running on ONNX Runtime. It returns
 * its classifier's logits, or for a reader or a tagger those of each token.
 * Inputs run singly: padding would waste work, and quantizing a batch makes each result depend on the others.
 */
export class Encoder {
  /** The tokens that open an input and that end each of its texts. */
  readonly markers: number[];

  private constructor(
    private readonly session: InferenceSession,
    private readonly family: Family,
    private readonly tokenizer: Tokenizer,
  ) {
    this.markers = tokenizer.encode('').ids;
  }

  static async load(folder: string): Promise<Encoder> {
    const read = (name: string): object => JSON.parse(readFileSync(join(folder, name), 'utf8')) as object;
    const weights = new Weights(join(folder, 'model.safetensors'));
    const layers = new Layers(weights, read('config.json') as EncoderConfig);
    const family = familyOf(layers);
    const session = await InferenceSession.create(layers.graph.encode(assemble(layers, family)), {
      intraOpNumThreads: 1,
      logSeverityLevel: 3,
    });
    return new Encoder(session, family, new Tokenizer(readTokenizer(folder), read('tokenizer_config.json')));
  }

  run(input: EncoderInput): Promise<Float32Array> {
    return this.runTokens(this.tokenize(input));
  }

  async runTokens(tokens: Tokens): Promise<Float32Array> {
    const outputs = await this.session.run(this.family.feeds(tokens));
    return outputs[this.session.outputNames[0]].data as Float32Array;
  }

  /** Evidence that spells out a marker must not end its own text early. */
  idsOf(text: string): number[] {
    const { ids } = this.tokenizer.encode(text.slice(0, MAX_CHARACTERS), { add_special_tokens: false });
    return ids.filter((id) => !this.markers.includes(id));
  }

  /** Both classifiers frame their input as [CLS] first [SEP] second [SEP]. The longer text is cut first. */
  private tokenize(input: EncoderInput): Tokens {
    const [opening, separator] = this.markers;
    const texts = input.map((text) => this.idsOf(text));
    const room = MAX_TOKENS - 1 - texts.length;
    const shortest = Math.min(room >> 1, ...texts.map(({ length }) => length));
    const framed = texts.map((ids, at) => [
      ...(at === 0 ? [opening] : []),
      ...ids.slice(0, room - shortest),
      separator,
    ]);
    return { ids: framed.flat(), types: framed.flatMap((ids, at) => ids.map(() => at)) };
  }
}

function assemble(layers: Layers, family: Family): string {
  const { graph, config, weights } = layers;
  let hidden = layers.normalize(family.embed(), 'embeddings');
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const name = `encoder.layer.${layer}`;
    const gathered = layers.joinHeads(family.attend(hidden, `${name}.attention.self`));
    const attended = layers.residual(gathered, hidden, `${name}.attention.output`);
    const widened = graph.fused('Gelu', [layers.linear(attended, `${name}.intermediate.dense`)]);
    hidden = layers.residual(widened, attended, `${name}.output`);
  }
  if (weights.has('qa_outputs.weight')) return layers.exactLinear(hidden, 'qa_outputs');
  if (config.architectures?.[0].endsWith('ForTokenClassification'))
    return layers.exactLinear(hidden, 'classifier');
  const opening = graph.apply('Gather', [hidden, graph.integers(0)]);
  return layers.exactLinear(family.activate(layers.exactLinear(opening, 'pooler.dense')), 'classifier');
}
