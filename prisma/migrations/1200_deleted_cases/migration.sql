-- The audit log names a deleted case by the title in this entry.
CREATE INDEX audit_entries_deleted_cases ON audit_entries (workspace_id) WHERE action = 'case.deleted';
