CREATE TABLE conclusions (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  run_id uuid NOT NULL,
  author_id uuid NOT NULL,
  text text NOT NULL,
  PRIMARY KEY (case_id, run_id, author_id)
);
CALL protect_case_table('conclusions', 'SELECT, INSERT, UPDATE');
