import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesOf, MODELS } from '../local/catalog';
import { recordOf, stampOf } from '../local/intact';

const WIDTH = 16;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789'];
const VOCABULARY = ['[UNK]', '[CLS]', '[SEP]', ...LETTERS, ...LETTERS.map((letter) => `##${letter}`)];

const tokenizer = {
  added_tokens: VOCABULARY.slice(0, 3).map((content, id) => ({ id, content, special: true })),
  normalizer: { type: 'BertNormalizer', lowercase: true },
  pre_tokenizer: { type: 'BertPreTokenizer' },
  post_processor: { type: 'BertProcessing', cls: ['[CLS]', 1], sep: ['[SEP]', 2] },
  decoder: null,
  model: {
    type: 'WordPiece',
    unk_token: '[UNK]',
    continuing_subword_prefix: '##',
    vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
  },
};

function shapesOf(type, labels) {
  const shapes = { 'embeddings.word_embeddings.weight': [VOCABULARY.length, WIDTH] };
  const linear = (name, outputs = WIDTH) =>
    Object.assign(shapes, { [`${name}.weight`]: [outputs, WIDTH], [`${name}.bias`]: [outputs] });
  const norm = (name) =>
    Object.assign(shapes, { [`${name}.LayerNorm.weight`]: [WIDTH], [`${name}.LayerNorm.bias`]: [WIDTH] });
  const layer = 'encoder.layer.0';
  for (const part of ['query', 'key', 'value'])
    linear(`${layer}.attention.self.${part}${type === 'deberta-v2' ? '_proj' : ''}`);
  for (const part of ['attention.output', 'intermediate', 'output']) linear(`${layer}.${part}.dense`);
  for (const name of ['embeddings', 'encoder', `${layer}.attention.output`, `${layer}.output`]) norm(name);
  for (const table of [
    'embeddings.position_embeddings',
    'embeddings.token_type_embeddings',
    'encoder.rel_embeddings',
  ]) {
    shapes[`${table}.weight`] = [512, WIDTH];
  }
  linear('pooler.dense');
  if (labels) linear('classifier', labels);
  else linear('qa_outputs', 2);
  return shapes;
}

/** As in the published files, the stance model's floats have 16 bits. These bits make values up to a half. */
function safetensors(shapes, dtype) {
  const header = {};
  const bytes = dtype === 'F16' ? 2 : 4;
  let count = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    const start = count;
    count += shape.reduce((product, size) => product * size);
    header[name] = { dtype, shape, data_offsets: [bytes * start, bytes * count] };
  }
  const floats = Float32Array.from({ length: count }, (_, at) => Math.sin(at * at) / 2);
  const values =
    dtype === 'F32'
      ? floats
      : Uint16Array.from(floats, (value) => (value < 0 ? 0xb000 : 0x3000) + Math.abs(value) * 0x1000);
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer),
    text,
    Buffer.from(values.buffer),
  ]);
}

/** A folder of models with the real ones' layout and meaningless weights: the real runtime, with no download. */
export function writeTinyModels(folder) {
  for (const [role, type, labels] of [
    ['read', 'roberta', 0],
    ['rerank', 'bert', 1],
    ['review', 'deberta-v2', 1],
    ['entail', 'deberta-v2', 3],
    ['tag', 'bert', 9],
  ]) {
    const config = {
      architectures: role === 'tag' ? ['BertForTokenClassification'] : undefined,
      model_type: type,
      hidden_size: WIDTH,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      layer_norm_eps: 1e-7,
      max_position_embeddings: 512,
      position_buckets: 256,
    };
    const path = join(folder, MODELS[role].name);
    mkdirSync(path, { recursive: true });
    writeFileSync(join(path, 'config.json'), JSON.stringify(config));
    if (role === 'tag') writeFileSync(join(path, 'vocab.txt'), VOCABULARY.join('\n'));
    else if (role === 'read') {
      const tokens = ['<unk>', '<s>', '</s>', 'Ġ', 'Ġa', ...LETTERS];
      writeFileSync(
        join(path, 'vocab.json'),
        JSON.stringify(Object.fromEntries(tokens.map((token, id) => [token, id]))),
      );
      writeFileSync(join(path, 'merges.txt'), '#version: 0.2\nĠ a\n');
    } else writeFileSync(join(path, 'tokenizer.json'), JSON.stringify(tokenizer));
    writeFileSync(join(path, 'tokenizer_config.json'), '{}');
    writeFileSync(
      join(path, 'model.safetensors'),
      safetensors(shapesOf(type, labels), role === 'entail' ? 'F16' : 'F32'),
    );
  }
  // They pass for the published files, as if their hashes had been checked.
  mkdirSync(join(folder, '.checked'), { recursive: true });
  for (const file of filesOf(folder, MODELS))
    writeFileSync(recordOf(folder, file), stampOf(statSync(file.path)));
  return folder;
}
