import { useUrlState } from '../ui/use-url-state';

/** The fragment that the page's `FragmentDrawer` shows. */
export const useOpenFragment = (): ReturnType<typeof useUrlState> => useUrlState('fragment');
