/** How a fragment holds a name. The number is the posting's weight, so postings list subjects first. */
export const ROLES = {
  /** Its heading, or whom its row is about. */
  heading: 127,
  /** Its first words; or its heading up to a comma or bracket. */
  opening: 110,
  /** The first name in its first sentence. */
  early: 90,
  /** Its first words, where a heading already names another subject. */
  aside: 70,
  /** The last word of its subject's name. */
  subjectSurname: 45,
  /** Its author or outlet. Two fragments are not linked by that. */
  source: 42,
  mention: 40,
  /** The last word of a longer name. */
  surname: 25,
  /** Any other part of a longer name. */
  part: 20,
};

export type Role = keyof typeof ROLES;

export function isSubject(role: number): boolean {
  return role >= ROLES.aside;
}

export function isSurname(role: number): boolean {
  return role === ROLES.surname || role === ROLES.subjectSurname;
}

/** True where the fragment has the name only inside a longer one, or as its short form. */
export function isPiece(role: number): boolean {
  return role === ROLES.part || isSurname(role);
}
