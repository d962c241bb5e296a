import { OnnxGraph } from './onnx-graph';
import type { Matrix, Weights } from './weights';

/** The fields of a checkpoint's config.json that decide its shape. */
export interface EncoderConfig {
  architectures?: string[];
  model_type: string;
  hidden_size: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  layer_norm_eps: number;
  max_position_embeddings: number;
  position_buckets?: number;
  id2label?: Record<string, string>;
}

/** Seven bits, not eight: without VNNI, x86 adds pairs of products in 16 bits and would overflow. */
const LARGEST_WEIGHT = 63;

/** The layers that transformers have in common, each made from the tensors under one name. */
export class Layers {
  readonly graph = new OnnxGraph();

  constructor(
    readonly weights: Weights,
    readonly config: EncoderConfig,
  ) {}

  constant(name: string): string {
    const { values, shape } = this.weights.tensor(name);
    return this.graph.constant(values, shape);
  }

  /** Multiplies in 8-bit integers, which takes about a third off a model's time. */
  linear(input: string, name: string): string {
    const { graph } = this;
    const matrix = this.weights.tensor(`${name}.weight`);
    const { values, scales } = quantize(matrix);
    const weight = [graph.constant(values, matrix.shape.toReversed()), graph.constant(scales)];
    const bias = this.constant(`${name}.bias`);
    if (this.config.model_type === 'bert')
      return graph.fused('DynamicQuantizeMatMul', [input, ...weight, '', bias]);
    // In RoBERTa and DeBERTa a few tokens have huge values. On one scale with them the rest round to nothing, and verdicts flip.
    const largest = graph.apply('ReduceMax', [graph.apply('Abs', [input])], { axes: { integers: [1] } });
    const product = graph.fused('DynamicQuantizeMatMul', [graph.apply('Div', [input, largest]), ...weight]);
    return graph.apply('Add', [graph.apply('Mul', [product, largest]), bias]);
  }

  exactLinear(input: string, name: string): string {
    const tensors = [this.constant(`${name}.weight`), this.constant(`${name}.bias`)];
    return this.graph.apply('Gemm', [input, ...tensors], { transB: { integer: 1 } });
  }

  normalize(input: string, name: string): string {
    const tensors = [this.constant(`${name}.LayerNorm.weight`), this.constant(`${name}.LayerNorm.bias`)];
    const epsilon = { real: this.config.layer_norm_eps };
    return this.graph.apply('LayerNormalization', [input, ...tensors], { epsilon });
  }

  /** Projects `input`, adds `skipped` and normalizes the sum. */
  residual(input: string, skipped: string, name: string): string {
    return this.normalize(this.graph.apply('Add', [this.linear(input, `${name}.dense`), skipped]), name);
  }

  /** From [tokens, hidden] to [heads, tokens, width], or with `turned` to [heads, width, tokens]. */
  splitHeads(input: string, turned = false): string {
    const shape = this.graph.integers(0, this.config.num_attention_heads, -1);
    const perm = { integers: turned ? [1, 2, 0] : [1, 0, 2] };
    return this.graph.apply('Transpose', [this.graph.apply('Reshape', [input, shape])], { perm });
  }

  joinHeads(input: string): string {
    const byToken = this.graph.apply('Transpose', [input], { perm: { integers: [1, 0, 2] } });
    return this.graph.apply('Reshape', [byToken, this.graph.integers(0, -1)]);
  }

  /** The softmax of scores that are each the sum of `terms` dot products. */
  attention(scores: string, terms: number): string {
    const width = this.config.hidden_size / this.config.num_attention_heads;
    const scale = this.graph.constant(Float32Array.of(1 / Math.sqrt(width * terms)), []);
    return this.graph.apply('Softmax', [this.graph.apply('Mul', [scores, scale])]);
  }
}

/** Gives each output its own scale, and turns [outputs, inputs] into [inputs, outputs]. */
function quantize({ values: exact, shape: [outputs, inputs] }: Matrix): {
  values: Int8Array;
  scales: Float32Array;
} {
  const values = new Int8Array(exact.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const start = output * inputs;
    let largest = 0;
    for (let input = 0; input < inputs; input++) largest = Math.max(largest, Math.abs(exact[start + input]));
    const scale = (scales[output] = largest / LARGEST_WEIGHT || 1);
    for (let input = 0; input < inputs; input++) {
      values[input * outputs + output] = Math.floor(exact[start + input] / scale + 0.5);
    }
  }
  return { values, scales };
}
