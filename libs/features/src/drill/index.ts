export { DrillGround } from './drill-ground';
export { DrillModule } from './drill.module';
export { DrillsService } from './drills.service';
