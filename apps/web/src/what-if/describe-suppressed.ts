import { type CitedFragment, LEFT_OUT_LISTED, type RunRequest } from '@trails/contracts';
import { baseName, fragmentLabel } from '../evidence/citation';
import { count } from '../ui/format';

/** What a what-if left out, in a few words. `fragments` may hold only the first of those fragments. */
export function describeSuppressed({
  request,
  fragments: cited,
}: {
  request: RunRequest;
  fragments: CitedFragment[];
}): string {
  const ids = new Set(request.suppressed);
  const fragments = cited.filter(({ id }) => ids.has(id));
  const isWhole = fragments.length === ids.size;
  if (isWhole && ids.size <= LEFT_OUT_LISTED)
    return fragments.map((fragment) => `“${fragmentLabel(fragment)}”`).join(' and ');
  const documents = new Set([...ids].map((id) => id.split('-')[0]));
  const sources = [...new Set(fragments.map(({ source }) => source))];
  const name = baseName(fragments.at(0)?.documentName ?? 'one document');
  const origin =
    (isWhole && sources.length === 1 && sources[0]) ||
    (documents.size === 1 ? name : `${name} and ${count(documents.size - 1, 'other document')}`);
  return `${count(ids.size, 'fragment')} from ${origin}`;
}
