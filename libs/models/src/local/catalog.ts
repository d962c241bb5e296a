import { join } from 'node:path';

export type Role = 'rerank' | 'read' | 'entail';

/** Like words come from the re-ranker's own table of word vectors. */
export const ROLE_OF_TASK = {
  rerank: 'rerank',
  liken: 'rerank',
  read: 'read',
  entail: 'entail',
  tag: 'tag',
} as const;

export interface CatalogModel {
  /** Its name on Hugging Face, and its path in a folder of models. */
  name: string;
  revision: string;
  files: Record<string, { bytes: number; sha256: string }>;
}

export type Catalog = Record<Role, CatalogModel>;

/** They are under the Apache 2.0, MIT or CC BY 4.0 licence. Their bytes are pinned, so a mirror need not be trusted. */
export const CATALOG: Catalog = {
  read: {
    name: 'deepset/tinyroberta-squad2',
    revision: '12b287c9df677e28b07f0a023850dba68c997dbf',
    files: {
      'config.json': {
        bytes: 835,
        sha256: '7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67',
      },
      'tokenizer.json': {
        bytes: 1_355_881,
        sha256: '33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd',
      },
      'tokenizer_config.json': {
        bytes: 383,
        sha256: '3b77521115e4231e4f4c7f7786ddc1e14710c90aae66ca2d8c92f5e1b0ca516c',
      },
      'model.safetensors': {
        bytes: 326_133_904,
        sha256: '39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80',
      },
    },
  },
  rerank: {
    name: 'cross-encoder/ms-marco-MiniLM-L6-v2',
    revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
    files: {
      'config.json': {
        bytes: 794,
        sha256: '380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc',
      },
      'tokenizer.json': {
        bytes: 711_396,
        sha256: 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
      },
      'tokenizer_config.json': {
        bytes: 1_330,
        sha256: 'a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8',
      },
      'model.safetensors': {
        bytes: 90_870_598,
        sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
      },
    },
  },
  entail: {
    name: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
    revision: '6f5cf0a2b59cabb106aca4c287eed12e357e90eb',
    files: {
      'config.json': {
        bytes: 1_090,
        sha256: 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57',
      },
      'tokenizer.json': {
        bytes: 8_656_646,
        sha256: '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202',
      },
      'tokenizer_config.json': {
        bytes: 1_284,
        sha256: '557b3d33d3f41b81ad769244e506549e98a1857d41dd58160aacd4d98d710b5a',
      },
      'model.safetensors': {
        bytes: 368_877_646,
        sha256: '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707',
      },
    },
  },
};

/** It types names on a server. Runs do not need it, so a folder without it still serves them. */
export const TAGGER: CatalogModel = {
  name: 'dslim/bert-base-NER',
  revision: 'd1a3e8f13f8c3566299d95fcfc9a8d2382a9affc',
  files: {
    'config.json': { bytes: 829, sha256: 'a5dc77a0d60dadf5645103017f3c7b8ece4ef1b450bc1ea68e17da1d3ae7e515' },
    'vocab.txt': {
      bytes: 213_450,
      sha256: 'eeaa9875b23b04b4c54ef759d03db9d1ba1554838f8fb26c5d96fa551df93d02',
    },
    'tokenizer_config.json': {
      bytes: 59,
      sha256: '4c052d60b505817149a29e88c5292d7779ddecfadbfc6208729e61403ec558ba',
    },
    'model.safetensors': {
      bytes: 433_292_294,
      sha256: 'b04492186cfb45a64908487a17a9f8d6ddec3a403ef39db5bca688f0fa702a34',
    },
  },
};

export const MODELS = { ...CATALOG, tag: TAGGER };

export interface CatalogFile {
  model: CatalogModel;
  name: string;
  path: string;
  bytes: number;
  sha256: string;
}

export function filesOf(folder: string, catalog: Record<string, CatalogModel> = CATALOG): CatalogFile[] {
  return Object.values(catalog).flatMap((model) =>
    Object.entries(model.files).map(([name, file]) => ({
      model,
      name,
      path: join(folder, model.name, name),
      ...file,
    })),
  );
}

const bytesOf = (files: CatalogFile[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);
export const RUN_MODEL_BYTES = bytesOf(filesOf(''));
export const CATALOG_BYTES = bytesOf(filesOf('', MODELS));
