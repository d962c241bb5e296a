-- No key of its case: what was done to a case is still on record when the case is gone.
CREATE TABLE audit_entries (
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  sequence integer NOT NULL,
  created_at timestamptz(3) NOT NULL,
  action text NOT NULL,
  actor_id uuid,
  case_id uuid,
  subject_id text,
  details json NOT NULL,
  hash text NOT NULL,
  key_id text NOT NULL,
  signature text NOT NULL,
  PRIMARY KEY (workspace_id, sequence)
);
CALL protect_table('audit_entries', 'SELECT, INSERT');

-- Lets a process see that it was given the wrong key file. No signature is trusted for being listed here.
CREATE TABLE signing_key_ids (
  position integer PRIMARY KEY,
  key_id text NOT NULL
);
CALL protect_table('signing_key_ids', 'SELECT, INSERT', 'current_workspace() IS NULL');
