-- Whether its author asked for the run to ignore the commons.
ALTER TABLE runs ADD COLUMN cold boolean NOT NULL DEFAULT false;

CREATE TABLE case_salts (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid PRIMARY KEY,
  salt text NOT NULL
);
CALL protect_case_table('case_salts', 'SELECT, INSERT');

-- The run behind a contribution, which shares its id. Pruning clears the manifest and receipts.
CREATE TABLE cold_runs (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  contributor_id uuid NOT NULL REFERENCES users,
  run_id uuid UNIQUE,
  origin text NOT NULL CHECK (origin IN ('server', 'offline')),
  fingerprint text,
  graph_version integer NOT NULL,
  manifest json,
  receipts bytea,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (case_id, contributor_id, fingerprint)
);
CREATE INDEX ON cold_runs (case_id, origin, id);
CALL protect_case_table('cold_runs', 'SELECT, INSERT, UPDATE');

-- The mark behind a contribution, which shares its id. Taking one back is a new row with no label.
CREATE TABLE marks (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  author_id uuid NOT NULL REFERENCES users,
  hypothesis_id uuid NOT NULL,
  target text NOT NULL CHECK (target IN ('fragment', 'link')),
  target_id text NOT NULL,
  label text CHECK (label IN ('keep', 'reject', 'supports', 'contradicts')),
  topic json NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON marks (case_id, hypothesis_id, target_id);
CALL protect_case_table('marks', 'SELECT, INSERT');

-- What a run found when it turned to the commons.
CREATE TABLE run_readings (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  state text NOT NULL CHECK (state IN ('warm', 'cold', 'unrelated', 'broken')),
  commons_version integer
);
CALL protect_case_table('run_readings', 'SELECT, INSERT, DELETE');

-- Each contribution that a warm run stood on.
CREATE TABLE run_influences (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  run_id uuid NOT NULL REFERENCES run_readings ON DELETE CASCADE,
  contribution_id uuid NOT NULL,
  contributor_id uuid NOT NULL,
  kind text NOT NULL CHECK (kind IN ('run', 'mark')),
  likeness integer NOT NULL,
  amount integer NOT NULL,
  PRIMARY KEY (run_id, contribution_id)
);
CREATE INDEX ON run_influences (case_id, contribution_id);
CALL protect_case_table('run_influences', 'SELECT, INSERT');
