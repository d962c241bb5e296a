import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A model's `tokenizer.json`, or what that would hold for one that was published with only its vocabulary. */
export function readTokenizer(folder: string): object {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  if (has('tokenizer.json')) return JSON.parse(read('tokenizer.json')) as object;
  return has('merges.txt')
    ? bytePairs(read('vocab.json'), read('merges.txt'))
    : casedWordPieces(read('vocab.txt'));
}

/** For RoBERTa. The first line of its merges gives their version. */
function bytePairs(vocabulary: string, merges: string): object {
  const vocab = JSON.parse(vocabulary) as Record<string, number>;
  return {
    added_tokens: ['<s>', '</s>', '<unk>'].map((content) => ({ id: vocab[content], content, special: true })),
    normalizer: null,
    pre_tokenizer: { type: 'ByteLevel', add_prefix_space: false },
    post_processor: { type: 'RobertaProcessing', cls: ['<s>', vocab['<s>']], sep: ['</s>', vocab['</s>']] },
    decoder: null,
    model: { type: 'BPE', vocab, merges: merges.trimEnd().split('\n').slice(1) },
  };
}

/** For a cased BERT. */
function casedWordPieces(vocabulary: string): object {
  const vocab = Object.fromEntries(vocabulary.split('\n').map((token, id) => [token, id]));
  return {
    added_tokens: ['[UNK]', '[CLS]', '[SEP]'].map((content) => ({
      id: vocab[content],
      content,
      special: true,
    })),
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: true,
      strip_accents: false,
      lowercase: false,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: {
      type: 'BertProcessing',
      cls: ['[CLS]', vocab['[CLS]']],
      sep: ['[SEP]', vocab['[SEP]']],
    },
    decoder: null,
    model: { type: 'WordPiece', unk_token: '[UNK]', continuing_subword_prefix: '##', vocab },
  };
}
