import { Global, Module } from '@nestjs/common';
import { AuditLog } from './audit-log';
import { AuditService } from './audit.service';

const providers = [AuditLog, AuditService];

@Global()
@Module({ providers, exports: providers })
export class AuditModule {}
