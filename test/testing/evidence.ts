/** Three fictional documents that only shared names join, and one that has nothing to do with them. */
export const harbourFiles = {
  'manifest.txt':
    'The crate of violins was signed out of the warehouse by Orla Quill on the night of the storm.',
  'staff/roster.txt': 'Orla Quill drives for Brandt Haulage and keeps the keys of their second van.',
  'ledger.md': 'Brandt Haulage paid cash for a berth at the northern pier in March.',
  'canteen.txt': 'The canteen serves soup on Mondays and closes early in winter.',
};

export const harbourQuestion = 'Who signed out the crate of violins, and who paid for a berth?';

/** Only the chain through all three documents answers it. */
export const harbourJoin =
  'Who paid for a berth for the employer of the person who signed out the crate of violins?';
