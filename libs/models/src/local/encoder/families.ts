import { Tensor } from 'onnxruntime-node';
import type { Layers } from './layers';

export interface Tokens {
  ids: number[];
  /** 0 for the tokens of the first text, and 1 for those of the second. */
  types: number[];
}

/** Where BERT and DeBERTa differ: how they know a token's position, and the activation of their head. */
export interface Family {
  /** Adds the graph's inputs and returns the vectors of the tokens, [tokens, hidden]. */
  embed(): string;
  /** What each token gathers from the others in the layer whose tensors are under `name`. */
  attend(hidden: string, name: string): string;
  activate(pooled: string): string;
  feeds(tokens: Tokens): Record<string, Tensor>;
}

/** RoBERTa counts positions from after its padding token's number. */
const ROBERTA_FIRST_POSITION = 2;

export function familyOf(layers: Layers): Family {
  const type = layers.config.model_type;
  if (type === 'bert') return bert(layers, 0);
  if (type === 'roberta') return bert(layers, ROBERTA_FIRST_POSITION);
  if (type === 'deberta-v2') return deberta(layers);
  throw new Error(`Models of type "${type}" are not supported; BERT, RoBERTa and DeBERTa-v3 are.`);
}

function wordVectors({ weights }: Layers, ids: number[]): Tensor {
  const { values, shape } = weights.rows('embeddings.word_embeddings.weight', ids);
  return new Tensor(values, shape);
}

function bert(layers: Layers, firstPosition: number): Family {
  const { graph } = layers;
  const lookUp = (table: string, input: string): string =>
    graph.apply('Gather', [layers.constant(`embeddings.${table}.weight`), graph.input(input, 'Int32Array')]);
  return {
    embed() {
      const places = [lookUp('position_embeddings', 'positions'), lookUp('token_type_embeddings', 'types')];
      return graph.apply('Sum', [graph.input('words', 'Float32Array'), ...places]);
    },
    attend(hidden, name) {
      const project = (part: string): string =>
        layers.splitHeads(layers.linear(hidden, `${name}.${part}`), part === 'key');
      const shares = layers.attention(graph.apply('MatMul', [project('query'), project('key')]), 1);
      return graph.apply('MatMul', [shares, project('value')]);
    },
    activate: (pooled) => graph.apply('Tanh', [pooled]),
    feeds: ({ ids, types }) => ({
      words: wordVectors(layers, ids),
      positions: new Tensor(Int32Array.from(ids, (_, at) => firstPosition + at)),
      types: new Tensor(Int32Array.from(types)),
    }),
  };
}

/** DeBERTa (He et al. 2021) also scores each query and each key against the distance between the two. */
function deberta(layers: Layers): Family {
  const { graph, config } = layers;
  const swap = (input: string): string =>
    graph.apply('Transpose', [input], { perm: { integers: [0, 2, 1] } });
  let distances: string, rowsByQuery: string, rowsByKey: string;
  return {
    embed() {
      distances = layers.normalize(layers.constant('encoder.rel_embeddings.weight'), 'encoder');
      const heads = graph.integers(config.num_attention_heads, 1, 1);
      rowsByQuery = graph.apply('Expand', [graph.input('rows', 'Int32Array'), heads]);
      rowsByKey = swap(rowsByQuery);
      graph.input('firstRow', 'BigInt64Array');
      graph.input('endRow', 'BigInt64Array');
      return graph.input('words', 'Float32Array');
    },
    attend(hidden, name) {
      const project = (part: string): string =>
        layers.splitHeads(layers.linear(hidden, `${name}.${part}_proj`));
      const scoreDistances = (tokens: string, part: string, rows: string): string => {
        const table = layers.splitHeads(layers.exactLinear(distances, `${name}.${part}_proj`), true);
        const used = graph.apply('Slice', [table, 'firstRow', 'endRow', graph.integers(2)]);
        const scores = graph.apply('MatMul', [tokens, used]);
        return graph.apply('GatherElements', [scores, rows], { axis: { integer: 2 } });
      };
      const [queries, keys] = [project('query'), project('key')];
      const terms = [
        graph.apply('MatMul', [queries, swap(keys)]),
        scoreDistances(queries, 'key', rowsByQuery),
        swap(scoreDistances(keys, 'query', rowsByKey)),
      ];
      const shares = layers.attention(graph.apply('Sum', terms), terms.length);
      return graph.apply('MatMul', [shares, project('value')]);
    },
    activate: (pooled) => graph.fused('Gelu', [pooled]),
    feeds: ({ ids }) => ({ words: wordVectors(layers, ids), ...distanceRows(layers, ids.length) }),
  };
}

/** For each query and key, the row of the table of distances, counted from the first row that is used. */
function distanceRows({ config }: Layers, count: number): Record<string, Tensor> {
  const buckets = config.position_buckets ?? config.max_position_embeddings;
  const exact = buckets / 2;
  const growth = (exact - 1) / Math.log((config.max_position_embeddings - 1) / exact);
  const bucketOf = Array.from({ length: count }, (_, distance) =>
    Math.min(
      buckets - 1,
      distance <= exact ? distance : exact + Math.ceil(Math.log(distance / exact) * growth),
    ),
  );
  const reach = bucketOf[count - 1];
  const rows = new Int32Array(count * count);
  for (let query = 0; query < count; query++) {
    for (let key = 0; key < count; key++) {
      rows[query * count + key] = reach + (query >= key ? bucketOf[query - key] : -bucketOf[key - query]);
    }
  }
  return {
    rows: new Tensor(rows, [1, count, count]),
    firstRow: new Tensor(BigInt64Array.of(BigInt(buckets - reach))),
    endRow: new Tensor(BigInt64Array.of(BigInt(buckets + reach + 1))),
  };
}
