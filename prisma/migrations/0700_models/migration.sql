-- Who scored the run, and how far judging has come. Null means keywords.
ALTER TABLE runs ADD COLUMN scoring json;

CREATE TABLE model_settings (
  workspace_id uuid PRIMARY KEY DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  default_tier text NOT NULL DEFAULT 'keyword',
  local_state text NOT NULL DEFAULT 'off',
  downloaded_bytes integer NOT NULL DEFAULT 0,
  download_failure text,
  llm_model text,
  monthly_cap_usd numeric(16, 8) NOT NULL
);
CALL protect_table('model_settings', 'SELECT, INSERT, UPDATE');

-- Charges outlive their case, or deleting a case would lift the cap.
CREATE TABLE model_charges (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  subject_id text NOT NULL,
  call_key text,
  model text NOT NULL,
  usd numeric(16, 8) NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (workspace_id, subject_id, call_key)
);
CREATE INDEX ON model_charges (workspace_id, created_at);
CALL protect_table('model_charges', 'SELECT, INSERT, UPDATE, DELETE');

-- No UPDATE: a judgement is never replaced.
CREATE TABLE judgements (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  key text NOT NULL,
  value json NOT NULL,
  document_ids text[] NOT NULL,
  PRIMARY KEY (case_id, key)
);
CALL protect_case_table('judgements', 'SELECT, INSERT, DELETE');

CREATE TABLE score_sets (
  run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  judgements json NOT NULL,
  rationales json NOT NULL,
  document_ids text[] NOT NULL
);
CREATE INDEX ON score_sets (case_id);
CALL protect_case_table('score_sets', 'SELECT, INSERT, UPDATE (rationales)');

CREATE TABLE narratives (
  run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  content json NOT NULL,
  document_ids text[] NOT NULL
);
CREATE INDEX ON narratives (case_id);
CALL protect_case_table('narratives', 'SELECT, INSERT, DELETE');
