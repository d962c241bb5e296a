-- Until autovacuum has seen a large upload, Postgres takes its case for a small one and reads all of it for each lookup.
CREATE FUNCTION refresh_statistics() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  ANALYZE (SKIP_LOCKED) public.documents (workspace_id, case_id, id, status, upload_id, ocr, size_bytes),
    public.fragments (workspace_id, case_id, id, document_id),
    public.blob_chunks (workspace_id, case_id, kind, document_id);
END $$;

-- These were turned off because they could not be kept fresh.
ALTER TABLE documents ALTER case_id SET STATISTICS -1, ALTER workspace_id SET STATISTICS -1;
ALTER TABLE fragments ALTER case_id SET STATISTICS -1, ALTER workspace_id SET STATISTICS -1;
SELECT refresh_statistics();

-- The next batch of an upload, without sorting all that is still to be read.
CREATE INDEX ON documents (upload_id, size_bytes) WHERE status = 'pending';

ALTER FUNCTION release_jobs RESET plan_cache_mode;
