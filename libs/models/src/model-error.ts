/** A model could not do what was asked. The message is meant for people, and never holds evidence or a key. */
export class ModelError extends Error {}
