// Prints the sample run's receipts from a process of its own, outside Jest.
const { readFileSync } = require('node:fs');
const Module = require('node:module');
const { join } = require('node:path');
const { transformSync } = require('@swc/core');

const graphPath = JSON.stringify(join(__dirname, '../../../graph/src/index.ts'));
Module._extensions['.ts'] = (module, filename) => {
  const source = readFileSync(filename, 'utf8').replaceAll("'@trails/graph'", graphPath);
  module._compile(transformSync(source, { filename }).code, filename);
};

const { run, SAMPLE_REQUEST, sampleGraph } = require('./sample-case.ts');
process.stdout.write(run(sampleGraph(), SAMPLE_REQUEST).receipts());
