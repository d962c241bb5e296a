ALTER TABLE run_readings
  ADD COLUMN displaced json,
  ADD COLUMN twin_owed boolean NOT NULL DEFAULT false;
CREATE INDEX run_readings_case_id_twin_owed_idx ON run_readings (case_id, twin_owed);

DO $$ BEGIN
  EXECUTE format('GRANT UPDATE (displaced, twin_owed) ON run_readings TO %I', current_database() || '_app');
END $$;

CREATE INDEX marks_case_id_author_id_created_at_idx ON marks (case_id, author_id, created_at);

ALTER TABLE notices
  ADD COLUMN about_person_id uuid,
  ADD COLUMN about_case_id uuid;
