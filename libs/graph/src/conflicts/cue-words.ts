import { wordSet } from '../text/word-list';

// English only. In other languages, digits that differ beside the same words are still found.

export const HEDGES =
  wordSet(`if whether unless until yet without refuse refused refuses decline declined fail
  failed lack lacks unknown unclear unconfirmed unable hardly rarely might could would should will again`);
/** They follow a number without saying what it measures. */
export const UNITS = wordSet('per cent percent pc');
export const BETWEEN_LIMITS = wordSet('to or and');
export const PEOPLE = wordSet('people persons others individuals');
export const BEFORE_A_DATE = wordSet('in on at since of until by around last');
export const CHANGES = wordSet('revised revises corrected amended lowered raised reduced updated changed');
export const REPORTING = wordSet('said says told stated states testified recalled wrote reported announced');
export const THIRD_PERSON = wordSet('it its he his she her');
