export { requireUnerased } from './case-cache';
export { spentOn } from './charge.store';
export { chooseScoring, inheritedScoring, SCORED_BY_KEYWORD } from './choose-scoring';
export {
  copyScoreSet,
  eraseModelWork,
  findNarrative,
  findScoreSet,
  forgetModelWork,
  insertNarrative,
  storeScoreSet,
} from './judgement.store';
export { LlmAccess } from './llm-access';
export { ModelSettingsService } from './model-settings.service';
export { ModelsModule } from './models.module';
export { OnDevice } from './on-device';
export { ResearchAnalyst } from './research-analyst';
export { NOT_USABLE, readSettings } from './settings.store';
