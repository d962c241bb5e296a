-- Every document so far was read by the first readers.
ALTER TABLE documents ADD reader_version integer NOT NULL DEFAULT 1;

-- A fragment of an earlier reading names the one that holds its text now, and what rests on it follows.
ALTER TABLE fragments ADD current_id text;
ALTER TABLE cases ADD moved_in integer NOT NULL DEFAULT 0;
DO $$ BEGIN
  EXECUTE format('GRANT UPDATE (fragment_id) ON comments TO %I', current_database() || '_app');
END $$;
