CREATE TABLE charts (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  title text NOT NULL,
  note text NOT NULL,
  view jsonb NOT NULL,
  revision integer NOT NULL DEFAULT 1,
  saved_by_id uuid NOT NULL,
  saved_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX charts_case_id_id_idx ON charts (case_id, id);
CALL protect_case_table('charts', 'SELECT, INSERT, UPDATE, DELETE');

CREATE TABLE relations (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  from_entity_id text NOT NULL,
  to_entity_id text NOT NULL,
  label text NOT NULL,
  fragment_id text NOT NULL,
  day date,
  author_id uuid NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX relations_case_id_id_idx ON relations (case_id, id);
CALL protect_case_table('relations', 'SELECT, INSERT, UPDATE, DELETE');
