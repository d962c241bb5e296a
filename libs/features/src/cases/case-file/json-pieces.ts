/** A piece for each item of a list, so that no text is as long as the case. */
export function* jsonPieces(file: object): Generator<string> {
  let separator = '{';
  for (const [name, value] of Object.entries(file).filter(([, each]) => each !== undefined)) {
    yield `${separator}${JSON.stringify(name)}:`;
    separator = ',';
    if (!Array.isArray(value) || value.length === 0) {
      yield JSON.stringify(value);
      continue;
    }
    for (const [at, item] of value.entries()) yield (at === 0 ? '[' : ',') + JSON.stringify(item);
    yield ']';
  }
  yield '}';
}
