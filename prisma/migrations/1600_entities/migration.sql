CREATE TABLE entity_decisions (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  entity_id text NOT NULL,
  label text NOT NULL,
  type text,
  is_hidden boolean NOT NULL,
  decided_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (case_id, entity_id)
);
CALL protect_case_table('entity_decisions', 'SELECT, INSERT, DELETE');

CREATE TABLE refused_duplicates (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  entity_id text NOT NULL,
  other_id text NOT NULL,
  labels text[] NOT NULL,
  PRIMARY KEY (case_id, entity_id, other_id)
);
CALL protect_case_table('refused_duplicates', 'SELECT, INSERT, DELETE');
