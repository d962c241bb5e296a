const KEY = 'trails.workspace';

export const lastWorkspace = (): string | null => localStorage.getItem(KEY);
export const rememberWorkspace = (id: string): void => localStorage.setItem(KEY, id);
