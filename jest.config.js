const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { packages } = require('./package-lock.json');

/** Each needs a program that `npm test` cannot assume, and runs only when TEST_SUITE names it. */
const suites = ['browser', 'redis', 'litellm', 'models'];
const suite = process.env.TEST_SUITE;

// Node can require() an ES module but Jest cannot, so those packages are compiled, once, into its cache.
const esModules = Object.keys(packages)
  .filter((path) => {
    const manifest = join(__dirname, path, 'package.json');
    return path && existsSync(manifest) && /"type":\s*"module"/.test(readFileSync(manifest, 'utf8'));
  })
  .map((path) => path.split('node_modules/').at(-1));

module.exports = {
  roots: ['apps', 'libs', 'eval', 'test'].map((name) => join(__dirname, name)).filter(existsSync),
  testMatch: [suite ? `<rootDir>/test/${suite}/**/*.spec.ts` : '**/*.spec.{ts,tsx}'],
  testPathIgnorePatterns: suites.filter((name) => name !== suite).map((name) => `<rootDir>/test/${name}/`),
  testTimeout: 60_000,
  globalSetup: '<rootDir>/test/testing/global-setup.ts',
  globalTeardown: '<rootDir>/test/testing/global-teardown.ts',
  transform: { '\\.(tsx?|m?js)$': '@swc/jest' },
  transformIgnorePatterns: [`/node_modules/(?!(${esModules.join('|')})/|.*/node_modules/|.*\\.mjs$)`],
  moduleNameMapper: {
    // A child process runs outside Jest, so it needs the build.
    '^\\./reader-process$': '<rootDir>/dist/libs/documents/src/isolation/reader-process.js',
    '^\\./inference-process$': '<rootDir>/dist/libs/models/src/local/inference-process.js',
    '^@trails/(contracts|features|models)/(.*)$': '<rootDir>/libs/$1/src/$2',
    '^@trails/([a-z]+)$': '<rootDir>/libs/$1/src/index.ts',
  },
};
