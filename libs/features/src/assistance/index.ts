export { AssistanceModule } from './assistance.module';
export { AssistanceService } from './assistance.service';
