import { parse } from 'protobufjs';

/** The fields of ONNX's model format that are written here, under their published numbers. */
const FORMAT = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet operatorSets = 8; }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph { repeated Node nodes = 1; repeated Tensor constants = 5; repeated Value inputs = 11; repeated Value outputs = 12; }
  message Node { repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4; repeated Attribute attributes = 5; optional string domain = 7; }
  message Attribute { optional string name = 1; optional float real = 2; optional int64 integer = 3; repeated int64 integers = 8; optional int32 type = 20; }
  message Tensor { repeated int64 shape = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }`;

const ELEMENT_TYPES = { Float32Array: 1, Int8Array: 3, Int32Array: 6, BigInt64Array: 7 };
const ATTRIBUTE_TYPES = { real: 1, integer: 2, integers: 7 };
const RUNTIME_DOMAIN = 'com.microsoft';

type Attribute = { real: number } | { integer: number } | { integers: number[] };
type Values = Float32Array | Int8Array | BigInt64Array;

/** Collects operations into an ONNX model. Each method returns the name of the value that it adds. */
export class OnnxGraph {
  private readonly nodes: object[] = [];
  private readonly constants: object[] = [];
  private readonly inputs: object[] = [];

  input(name: string, type: keyof typeof ELEMENT_TYPES): string {
    this.inputs.push({ name, type: { tensor: { element: ELEMENT_TYPES[type] } } });
    return name;
  }

  constant(values: Values, shape = [values.length]): string {
    const name = `constant${this.constants.length}`;
    const data = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.constants.push({ name, shape, data, type: ELEMENT_TYPES[values[Symbol.toStringTag]] });
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  apply(operator: string, inputs: string[], attributes: Record<string, Attribute> = {}, domain = ''): string {
    const output = `value${this.nodes.length}`;
    const listed = Object.entries(attributes).map(([name, value]) => {
      return { name, ...value, type: ATTRIBUTE_TYPES[Object.keys(value)[0] as keyof typeof ATTRIBUTE_TYPES] };
    });
    this.nodes.push({ operator, inputs, outputs: [output], attributes: listed, domain });
    return output;
  }

  /** One of ONNX Runtime's own operators, each of which does the work of several standard ones. */
  fused(operator: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    return this.apply(operator, inputs, attributes, RUNTIME_DOMAIN);
  }

  encode(output: string): Uint8Array {
    const { nodes, constants, inputs } = this;
    const outputs = [{ name: output, type: { tensor: { element: ELEMENT_TYPES.Float32Array } } }];
    const operatorSets = [
      { domain: '', version: 17 },
      { domain: RUNTIME_DOMAIN, version: 1 },
    ];
    const model = { irVersion: 8, operatorSets, graph: { nodes, constants, inputs, outputs } };
    return parse(FORMAT).root.lookupType('Model').encode(model).finish();
  }
}
