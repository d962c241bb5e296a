// Apart from the schemas, which the command line's search does not load.
/** `address` is a postal one. `other` is a name of anything else, or one whose type nothing shows. */
export const ENTITY_TYPES = [
  'person',
  'organisation',
  'place',
  'email',
  'phone',
  'account',
  'address',
  'other',
] as const;
