const features = '^libs/features/src/';

module.exports = {
  forbidden: [
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'no-cycle-between-features',
      severity: 'error',
      scope: 'folder',
      from: { path: `${features}[^/]+$` },
      to: { circular: true },
    },
    {
      name: 'only-the-surface-of-another-feature',
      severity: 'error',
      from: { path: `${features}([^/]+)/` },
      to: { path: `${features}[^/]+/`, pathNot: [`${features}$1/`, `${features}[^/]+/index\\.ts$`] },
    },
    {
      name: 'only-the-surface-of-a-feature',
      severity: 'error',
      from: { pathNot: `${features}[^/]+/` },
      to: { path: `${features}[^/]+/`, pathNot: `${features}[^/]+/index\\.ts$` },
    },
  ],
  options: {
    includeOnly: '^(apps|libs|eval)/',
    exclude: '\\.spec\\.tsx?$|/(testing|generated)/',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
