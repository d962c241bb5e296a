ALTER TABLE workspaces
  ADD suspended boolean NOT NULL DEFAULT false,
  ADD storage_megabytes integer NOT NULL DEFAULT 50000,
  ADD requests_per_minute integer NOT NULL DEFAULT 30000,
  ADD concurrent_jobs integer NOT NULL DEFAULT 4;

ALTER TABLE cases ADD closed boolean NOT NULL DEFAULT false;

CREATE TABLE invitations (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  token_hash text NOT NULL UNIQUE,
  email text NOT NULL,
  role text NOT NULL CHECK (role IN ('admin', 'reviewer', 'member')),
  inviter_id uuid REFERENCES users,
  expires_at timestamptz(3) NOT NULL,
  UNIQUE (workspace_id, email)
);
CALL protect_table('invitations', 'SELECT, INSERT, DELETE');

CREATE TABLE api_tokens (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  case_id uuid,
  user_id uuid NOT NULL REFERENCES users,
  token_hash text NOT NULL UNIQUE,
  name text NOT NULL,
  scope text NOT NULL CHECK (scope IN ('read', 'write', 'admin')),
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  expires_at timestamptz(3) NOT NULL,
  last_used_at timestamptz(3),
  FOREIGN KEY (workspace_id, case_id) REFERENCES cases (workspace_id, id) ON DELETE CASCADE
);
CREATE INDEX ON api_tokens (workspace_id, id);
-- A token is looked up before its workspace is known.
CALL protect_table('api_tokens', 'SELECT, INSERT, UPDATE (last_used_at), DELETE',
  'current_workspace() IS NULL OR workspace_id = current_workspace()');

CREATE TABLE password_resets (
  user_id uuid PRIMARY KEY REFERENCES users,
  token_hash text NOT NULL UNIQUE,
  issuer_id uuid REFERENCES users,
  expires_at timestamptz(3) NOT NULL
);
CALL protect_table('password_resets', 'SELECT, INSERT, UPDATE, DELETE', 'current_workspace() IS NULL');

CREATE TABLE identities (
  issuer text NOT NULL,
  subject text NOT NULL,
  user_id uuid NOT NULL REFERENCES users,
  PRIMARY KEY (issuer, subject)
);
CREATE INDEX ON identities (user_id);
CALL protect_table('identities', 'SELECT, INSERT, DELETE', 'current_workspace() IS NULL');

CREATE TABLE throttles (
  key text PRIMARY KEY,
  attempts integer NOT NULL,
  resets_at timestamptz(3) NOT NULL
);
CREATE INDEX ON throttles (resets_at);
CALL protect_table('throttles', 'SELECT, INSERT, UPDATE, DELETE', 'current_workspace() IS NULL');
