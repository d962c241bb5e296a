export { Chains } from './chains';
export { digestDeposits, insertDeposits, listDeposits, setDepositsAside } from './deposit.store';
export { caseIdsContributedTo, type ListedEntry, pageOfEntries } from './ledger-entry.store';
export { LedgerModule } from './ledger.module';
export { contributionIdsOf, Ledger, LedgerBrokenError } from './ledger';
export { findSweep, findSweeps, saveSweep } from './sweep.store';
