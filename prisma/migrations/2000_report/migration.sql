CREATE TABLE report_versions (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  number integer NOT NULL,
  revision integer NOT NULL,
  content json NOT NULL,
  author_ids uuid[] NOT NULL,
  begun_at timestamptz(3) NOT NULL,
  saved_at timestamptz(3) NOT NULL,
  PRIMARY KEY (case_id, number)
);
CALL protect_case_table('report_versions', 'SELECT, INSERT, UPDATE');
