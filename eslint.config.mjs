import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const tests = ['**/*.spec.{ts,tsx}', '**/testing/**', 'test/**'];
const pure = ['graph', 'swarm', 'ledger'];
const adapters = ['documents', 'models', 'database'];
const libraries = ['contracts', ...pure, ...adapters, 'features'];

/** Imports run one way: apps -> features -> adapters -> pure libraries -> contracts. */
const mayImport = {
  'libs/contracts': [],
  'libs/graph': ['contracts'],
  'libs/swarm': ['contracts', 'graph'],
  'libs/ledger': ['contracts', 'graph', 'swarm'],
  'libs/documents': ['contracts', ...pure],
  'libs/database': ['contracts', ...pure],
  'libs/models': ['contracts', ...pure, 'documents'],
  'libs/features': libraries,
  'apps/api': libraries,
  'apps/worker': libraries,
  'apps/cli': libraries,
  'apps/web': ['contracts', ...pure],
};

/** Packages that are plain functions of their arguments, and so may be used by a pure library. */
const purePackages = ['node:crypto', 'porter2', 'snowball-stemmers'];

function importRules(folder) {
  const forbidden = libraries.filter((name) => !mayImport[folder].includes(name));
  const patterns = [
    {
      regex: `^@trails/(${forbidden.join('|')})(/|$)`,
      message: 'Imports run one way: apps -> features -> adapters -> pure libraries.',
    },
    {
      regex: `^(\\.\\./)+((libs|apps|eval|test)/|(${libraries.join('|')})/src(/|$))`,
      message: 'Reach a library through its @trails alias. Nothing imports an app, eval or test.',
    },
  ];
  if (folder !== 'apps/cli') {
    patterns.push({
      regex: '^(\\.\\./)+(api|worker|cli|web)/src/',
      message: 'Only the CLI launches other apps.',
    });
  }
  if (pure.some((name) => folder === `libs/${name}`)) patterns.push(...pureImportPatterns);
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: tests,
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

const pureImportPatterns = [
  {
    regex: `^(?!\\.|@trails/|(${purePackages.join('|')})(/|$))`,
    message: 'A pure library uses no framework and no I/O. See purePackages in eslint.config.mjs.',
  },
  { regex: '^@trails/contracts(/|$)', allowTypeImports: true, message: 'A pure library takes only types.' },
  {
    regex: '^node:crypto$',
    allowImportNames: ['createHash', 'createHmac', 'createPublicKey', 'hash', 'verify'],
    allowTypeImports: true,
  },
];

const sameEverywhere = 'A run must give the same bytes at any time, on any machine and in any locale.';
// The standard lets engines approximate these, so their last bits differ between Node versions.
const approximated =
  'log log2 log10 log1p exp expm1 pow cbrt hypot sin cos tan asin acos atan atan2 sinh cosh tanh';

const purityRules = {
  'no-restricted-globals': [
    'error',
    ...'Intl process performance crypto fetch console require globalThis setTimeout setInterval setImmediate'
      .split(' ')
      .map((name) => ({ name, message: sameEverywhere })),
  ],
  'no-restricted-properties': [
    'error',
    ...['random', ...approximated.split(' ')].map((property) => ({
      object: 'Math',
      property,
      message: sameEverywhere,
    })),
    ...['now', 'parse'].map((property) => ({ object: 'Date', property, message: sameEverywhere })),
  ],
  'no-restricted-syntax': [
    'error',
    ...[
      'NewExpression[callee.name="Date"][arguments.length!=1]',
      'CallExpression[callee.name="Date"]',
      'MemberExpression[property.name=/^(localeCompare|toLocale.*|getTimezoneOffset)$/]',
      'MemberExpression[property.name=/^[gs]et(FullYear|Month|Date|Day|Hours|Minutes)$/]',
      'BinaryExpression[operator="**"]:not([left.type="Literal"][right.type="Literal"])',
      'ImportExpression',
    ].map((selector) => ({ selector, message: sameEverywhere })),
  ],
};

export default defineConfig(
  globalIgnores(['dist', 'coverage', '.trails', 'libs/database/src/generated', '**/fixtures']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.{ts,tsx,mts}'], extends: [typescript.configs.recommended] },
  {
    files: ['{apps,libs,eval}/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      eqeqeq: ['error', 'smart'],
      'max-lines': ['error', 350],
    },
  },
  {
    files: ['**/*.{ts,tsx,mts}'],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: tests, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  { files: ['apps/web/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  Object.keys(mayImport).map(importRules),
  { files: pure.map((name) => `libs/${name}/**/*.ts`), ignores: tests, rules: purityRules },
);
