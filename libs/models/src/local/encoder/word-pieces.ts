/** What `tokenizer.json` would hold for a cased BERT that was published with only its `vocab.txt`. */
export function casedWordPieces(vocabulary: string): object {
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
