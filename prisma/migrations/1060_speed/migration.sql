-- Every run looks its question up. A hash index has no limit on the length of the text.
CREATE INDEX ON hypotheses USING hash (text);

-- LZ4 packs a run several times faster than the default. Some builds of Postgres lack it.
DO $$
BEGIN
  ALTER TABLE runs ALTER playback SET COMPRESSION lz4, ALTER result SET COMPRESSION lz4,
    ALTER manifest SET COMPRESSION lz4, ALTER receipts SET COMPRESSION lz4;
  ALTER TABLE cold_runs ALTER manifest SET COMPRESSION lz4, ALTER receipts SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

-- Planning its statements anew on each call costs several times as much as running them.
ALTER FUNCTION release_jobs SET plan_cache_mode = force_generic_plan;
