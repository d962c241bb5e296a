export { describeAccess } from './access-rules';
export { AccessModule } from './access.module';
export { AccessService } from './access.service';
export type { Actor } from './actor';
export { checkAccess } from './check-access';
