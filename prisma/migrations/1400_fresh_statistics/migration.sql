-- Until autovacuum has seen a large upload, Postgres takes its case for a small one and reads all of it for each lookup.
CREATE FUNCTION refresh_statistics() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  ANALYZE (SKIP_LOCKED) public.documents (workspace_id, case_id, id, status, upload_id),
    public.fragments (workspace_id, case_id, id, document_id),
    public.blob_chunks (workspace_id, case_id, kind, document_id);
END $$;

-- The next batch of an upload, without sorting all that is still to be read.
CREATE INDEX ON documents (upload_id, size_bytes) WHERE status = 'pending';

ALTER FUNCTION release_jobs RESET plan_cache_mode;
