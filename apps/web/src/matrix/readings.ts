import type { MatrixCell } from '@trails/contracts';

export { READINGS } from '@trails/contracts';

export const isAgainst = ({ reading }: MatrixCell): boolean =>
  reading === 'contradicts' || reading === 'disputes-corridor';
