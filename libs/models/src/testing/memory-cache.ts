export function memoryCache(owner = 'test') {
  const entries = new Map();
  const get = async (keys) =>
    new Map(keys.filter((key) => entries.has(key)).map((key) => [key, entries.get(key).value]));
  return {
    owner,
    entries,
    get,
    async add(added) {
      for (const entry of added) if (!entries.has(entry.key)) entries.set(entry.key, entry);
      return get(added.map(({ key }) => key));
    },
  };
}
