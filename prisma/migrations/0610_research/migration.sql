CREATE TABLE research_consents (
  workspace_id uuid PRIMARY KEY DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  service_url text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CALL protect_table('research_consents', 'SELECT, INSERT, DELETE');

CREATE TABLE researches (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  author_id uuid NOT NULL REFERENCES users,
  request json NOT NULL,
  status text NOT NULL DEFAULT 'fetching',
  failure text,
  document_ids text[] NOT NULL DEFAULT '{}',
  skipped json,
  analysis json,
  run_id uuid,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON researches (case_id, id);
CALL protect_case_table('researches', 'SELECT, INSERT, UPDATE, DELETE');
