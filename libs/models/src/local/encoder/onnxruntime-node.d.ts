// The package is pinned at 1.17.0, its last release with no install script: later ones download from outside
// the npm registry. That release lacks its declarations, which only ever repeated those of its companion.
declare module 'onnxruntime-node' {
  export * from 'onnxruntime-common';
}
