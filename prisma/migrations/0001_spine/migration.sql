-- The tenant and the person of a transaction. Both are null until the application sets them.
CREATE FUNCTION current_workspace() RETURNS uuid LANGUAGE sql STABLE
  RETURN nullif(current_setting('trails.workspace', true), '')::uuid;
CREATE FUNCTION current_person() RETURNS uuid LANGUAGE sql STABLE
  RETURN nullif(current_setting('trails.person', true), '')::uuid;

-- Forces row-level security on a table, and only then lets the application's role use it.
CREATE PROCEDURE protect_table(
  name text,
  privileges text,
  rule text DEFAULT 'workspace_id = current_workspace()'
) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
  EXECUTE format('CREATE POLICY tenant ON %I USING (%s)', name, rule);
  -- Forcing binds the owner too, who must read every row to take a backup.
  EXECUTE format('CREATE POLICY backup ON %I FOR SELECT TO pg_database_owner USING (true)', name);
  EXECUTE format('GRANT %s ON %I TO %I', privileges, name, current_database() || '_app');
END $$;

-- The same for a table whose rows belong to a case, and go when the case goes.
CREATE PROCEDURE protect_case_table(name text, privileges text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'ALTER TABLE %I ADD FOREIGN KEY (workspace_id, case_id) REFERENCES cases (workspace_id, id) ON DELETE CASCADE',
    name
  );
  CALL protect_table(name, privileges);
END $$;

CREATE TABLE users (
  id uuid PRIMARY KEY,
  email text NOT NULL UNIQUE,
  name text NOT NULL,
  password_hash text,
  operator boolean NOT NULL DEFAULT false,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);

CREATE TABLE sessions (
  id uuid PRIMARY KEY,
  token_hash text NOT NULL UNIQUE,
  user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX ON sessions (user_id);

CREATE TABLE setup_tokens (token_hash text PRIMARY KEY);

CREATE TABLE workspaces (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);

CREATE TABLE memberships (
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  user_id uuid NOT NULL REFERENCES users,
  role text NOT NULL CHECK (role IN ('admin', 'reviewer', 'member')),
  revoked_reason text,
  removed_at timestamptz(3),
  PRIMARY KEY (workspace_id, user_id)
);
CREATE INDEX ON memberships (user_id);

-- Signing in happens before any tenant is known. Inside a tenant, only its own people exist.
CALL protect_table('users', 'SELECT, INSERT, UPDATE',
  'current_workspace() IS NULL OR EXISTS (SELECT FROM memberships WHERE user_id = users.id)');
CALL protect_table('sessions', 'SELECT, INSERT, UPDATE, DELETE', 'current_workspace() IS NULL');
CALL protect_table('setup_tokens', 'SELECT, INSERT, DELETE', 'current_workspace() IS NULL');
CALL protect_table('workspaces', 'SELECT, INSERT, UPDATE, DELETE',
  'current_workspace() IS NULL OR id = current_workspace()');
CALL protect_table('memberships', 'SELECT, INSERT, UPDATE');
CREATE POLICY own ON memberships FOR SELECT USING (user_id = current_person());

CREATE TABLE cases (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  title text NOT NULL,
  description text NOT NULL,
  graph_version integer NOT NULL DEFAULT 0,
  event_sequence integer NOT NULL DEFAULT 0,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (workspace_id, id)
);
CALL protect_table('cases', 'SELECT, INSERT, UPDATE, DELETE');

CREATE TABLE case_members (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  user_id uuid NOT NULL REFERENCES users,
  role text NOT NULL CHECK (role IN ('analyst', 'viewer')),
  PRIMARY KEY (case_id, user_id)
);
CREATE INDEX ON case_members (user_id);
CALL protect_case_table('case_members', 'SELECT, INSERT, UPDATE, DELETE');

CREATE TABLE hypotheses (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  text text NOT NULL,
  framings text[] NOT NULL,
  revision integer NOT NULL DEFAULT 1
);
CREATE INDEX ON hypotheses (case_id, id);
CALL protect_case_table('hypotheses', 'SELECT, INSERT, UPDATE');

CREATE TABLE case_events (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  sequence integer NOT NULL,
  type text NOT NULL,
  subject_id text,
  actor_id uuid,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (case_id, sequence)
);
CALL protect_case_table('case_events', 'SELECT, INSERT');

CREATE TABLE documents (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  id text NOT NULL,
  names text[] NOT NULL,
  size_bytes integer NOT NULL,
  status text NOT NULL DEFAULT 'pending',
  failure_code text,
  failure_reason text,
  fragment_count integer NOT NULL DEFAULT 0,
  added_in integer,
  upload_id uuid NOT NULL,
  uploader_id uuid NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (case_id, id)
);
CREATE INDEX ON documents (case_id, status, upload_id);
CALL protect_case_table('documents', 'SELECT, INSERT, UPDATE');

CREATE TABLE blob_chunks (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  kind text NOT NULL,
  document_id text NOT NULL,
  position integer NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (case_id, kind, document_id, position)
);
CALL protect_case_table('blob_chunks', 'SELECT, INSERT, DELETE');

-- Columns that hold evidence are json, not jsonb, which cannot hold a NUL character.
CREATE TABLE fragments (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  id text NOT NULL,
  document_id text NOT NULL,
  position integer NOT NULL,
  content json NOT NULL,
  PRIMARY KEY (case_id, id)
);
CREATE INDEX ON fragments (case_id, document_id, position);
CALL protect_case_table('fragments', 'SELECT, INSERT, DELETE');

CREATE TABLE runs (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  hypothesis_id uuid NOT NULL,
  author_id uuid NOT NULL REFERENCES users,
  parent_run_id uuid,
  request json NOT NULL,
  graph_version integer,
  status text NOT NULL DEFAULT 'queued',
  tick integer NOT NULL DEFAULT 0,
  target_tick integer,
  hash text,
  failure text,
  archived boolean NOT NULL DEFAULT false,
  manifest json,
  receipts bytea,
  playback json,
  result json,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON runs (case_id, archived, id);
CALL protect_case_table('runs', 'SELECT, INSERT, UPDATE');

-- Rows hold ids only. The relay reads them across tenants, before it knows whose they are.
CREATE TABLE outbox_jobs (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  case_id uuid REFERENCES cases ON DELETE CASCADE,
  name text NOT NULL,
  subject_id text NOT NULL,
  failures integer NOT NULL DEFAULT 0,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CALL protect_table('outbox_jobs', 'SELECT, INSERT, UPDATE, DELETE',
  'current_workspace() IS NULL OR workspace_id = current_workspace()');
