-- A plan made while a table was small is kept until the table is next analysed. To such a plan, any index
-- that starts with the case is as good as the primary key, and it then reads a whole case for each id.
DROP INDEX documents_case_id_status_upload_id_idx, fragments_case_id_document_id_position_idx;
CREATE INDEX ON documents (status, case_id, upload_id);
CREATE INDEX ON fragments (document_id, case_id, position);

-- As for fragments: the statistics would take the newest case for empty.
ALTER TABLE documents ALTER case_id SET STATISTICS 0, ALTER workspace_id SET STATISTICS 0;
