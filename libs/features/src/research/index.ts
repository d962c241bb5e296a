export { eraseResearch } from './erase-research';
export { ResearchModule } from './research.module';
export { ResearchService } from './research.service';
export { Researcher } from './researcher';
