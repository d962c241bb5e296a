import { join } from 'node:path';

export type Role = 'rerank' | 'review' | 'read' | 'entail';

/** Like words come from the re-ranker's own table of word vectors. */
export const ROLE_OF_TASK = {
  rerank: 'rerank',
  liken: 'rerank',
  review: 'review',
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
    name: 'deepset/roberta-base-squad2',
    revision: 'adc3b06f79f797d1c575d5479d6f5efe54a9e3b4',
    files: {
      'config.json': {
        bytes: 571,
        sha256: '64fa58495a722d57609c22f199824bfe98c19be068136a70c268214a08cb8060',
      },
      'vocab.json': {
        bytes: 898_822,
        sha256: '06b4d46c8e752d410213d9548eb27a54db70fda0319b6271fb8d59dead5e1cab',
      },
      'merges.txt': {
        bytes: 456_318,
        sha256: '1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5',
      },
      'tokenizer_config.json': {
        bytes: 79,
        sha256: '7a33226d4265e3989cc6341666af179d0cc710136f4059aae0dd8c0797cba556',
      },
      'model.safetensors': {
        bytes: 496_254_442,
        sha256: 'ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7',
      },
    },
  },
  review: {
    name: 'mixedbread-ai/mxbai-rerank-xsmall-v1',
    revision: 'b5c6e9da73abc3711f593f705371cdbe9e0fe422',
    files: {
      'config.json': {
        bytes: 968,
        sha256: '470a53befc79da411cc04e466770d9f219f3c14adb276bfa0a58df28774ceade',
      },
      'tokenizer.json': {
        bytes: 8_649_139,
        sha256: '305674b4d785287feecfb5f73f24aa75e9b57c87c579cfe24fbd207987d4b4c4',
      },
      'tokenizer_config.json': {
        bytes: 1_447,
        sha256: 'aafc9f36a056307bf0cbfcbd42fe00d9df89083d23db6114466c8bfaedb09ce5',
      },
      'model.safetensors': {
        bytes: 141_685_186,
        sha256: 'a29bc212faf59c136ad0fd5712ecd2346e7b32c44a25b690625bc9ecebb14b8f',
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
